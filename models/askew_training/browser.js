// Runs inside a page for browser.py: restyles it, scrolls, and measures every character that is on the screen.
async ({ css, faces, syntax, scroll }) => {
  const textNodes = (root) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    return nodes;
  };

  // Writing the transformed text into the page makes the label and the picture agree by construction.
  const transforms = {
    uppercase: (text) => text.toUpperCase(),
    lowercase: (text) => text.toLowerCase(),
    capitalize: (text) => text.replace(/(?<!\S)\p{L}/gu, (letter) => letter.toUpperCase()),
  };
  const shown = textNodes(document.body).map((node) => {
    const transform = transforms[getComputedStyle(node.parentElement).textTransform];
    return [node, (transform ? transform(node.data) : node.data).normalize("NFC")];
  });
  for (const [node, text] of shown) if (node.data !== text) node.data = text;

  if (syntax.length) {
    for (const node of [...document.querySelectorAll("pre")].flatMap(textNodes)) {
      const tokens = node.data.split(/(\w+)/).filter(Boolean).map((token) => {
        const span = document.createElement("span");
        span.textContent = token;
        span.style.setProperty("color", syntax[(token.length + token.charCodeAt(0)) % syntax.length], "important");
        return span;
      });
      node.replaceWith(...tokens);
    }
  }
  for (const { family, url, weight, style } of faces) {
    document.fonts.add(await new FontFace(family, `url("${url}")`, { weight, style }).load());
  }
  document.head.append(Object.assign(document.createElement("style"), { textContent: css }));
  scrollTo(0, Math.round(scroll * Math.max(0, document.documentElement.scrollHeight - innerHeight)));

  const clipOf = (element) => {
    const clip = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    for (; element !== document.body; element = element.parentElement) {
      const style = getComputedStyle(element);
      if (style.overflow === "visible" || style.display === "inline") continue;
      const box = element.getBoundingClientRect();
      for (const side of ["left", "top"]) clip[side] = Math.max(clip[side], box[side]);
      for (const side of ["right", "bottom"]) clip[side] = Math.min(clip[side], box[side]);
    }
    return clip;
  };
  const apart = (box, clip) =>
    box.right <= clip.left || box.left >= clip.right || box.bottom <= clip.top || box.top >= clip.bottom;
  const covered = (element, x, y) => {
    const stack = document.elementsFromPoint(x, y);
    return stack
      .slice(0, Math.max(0, stack.indexOf(element)))
      .some((above) => !element.contains(above) && getComputedStyle(above).backgroundColor.startsWith("rgb("));
  };

  const canvas = document.createElement("canvas").getContext("2d");
  const range = document.createRange();
  const glyphs = [];
  const blockOf = (node) => node.parentElement.closest("td, th, li, dt, dd, p, div");
  const nodes = textNodes(document.body);
  for (const [index, node] of nodes.entries()) {
    const element = node.parentElement;
    const before = nodes[index - 1];
    const joined = Boolean(before) && /\S$/.test(before.data) && blockOf(before) === blockOf(node);
    range.selectNodeContents(node);
    const whole = range.getBoundingClientRect();
    if (!whole.width || whole.bottom <= 0 || whole.top >= innerHeight) continue;
    const style = getComputedStyle(element);
    if (style.visibility !== "visible") continue;
    if (style.display !== "contents" && !element.checkVisibility({ opacityProperty: true })) continue;

    const size = parseFloat(style.fontSize);
    // Measured large, because hinting rounds the metrics of small text.
    canvas.font = `${style.fontStyle} ${style.fontWeight} 200px ${style.fontFamily}`;
    const metrics = canvas.measureText("H");
    const cap = (metrics.actualBoundingBoxAscent * size) / 200;
    const ascent = Math.round((metrics.fontBoundingBoxAscent * size) / 200);
    const clip = clipOf(element);
    for (const word of node.data.matchAll(/\S+/gu)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const box = range.getBoundingClientRect();
      if (apart(box, clip) || covered(element, (box.left + box.right) / 2, (box.top + box.bottom) / 2)) continue;
      let offset = word.index;
      for (const text of word[0]) {
        const spaced = offset === word.index && !(offset === 0 && joined);
        range.setStart(node, offset);
        range.setEnd(node, (offset += text.length));
        const rect = [...range.getClientRects()].findLast((candidate) => candidate.width > 0.2);
        if (!rect) continue;
        const baseline = rect.top + ascent;
        const ink = { left: rect.left, right: rect.right, top: baseline - 1.1 * cap, bottom: baseline + 0.3 * cap };
        if (apart(ink, { ...clip, left: clip.left - size, right: clip.right + size })) continue;
        const cut =
          ink.left < clip.left - 1 || ink.right > clip.right + 1 || ink.top < clip.top || ink.bottom > clip.bottom;
        glyphs.push([text, rect.left, rect.right, baseline, cap, size, spaced, cut]);
      }
    }
  }
  return JSON.stringify(glyphs);
}
