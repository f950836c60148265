// Up to `limit` words of the page in source order, from `start` (0 to 1) of the way through it.
// A word's box is 1.5 cap heights high, as the detector's are. `nest` numbers its passage, its row and its block.
([start, limit]) => {
  const nodes = [], items = [], numbers = new Map(), range = document.createRange();
  const number = (key) => (numbers.has(key) ? numbers : numbers.set(key, numbers.size)).get(key);
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) nodes.push(walker.currentNode);
  let codeLine = 0;
  for (const node of nodes.slice(start * nodes.length)) {
    const parent = node.parentElement, style = getComputedStyle(parent), half = 0.54 * parseFloat(style.fontSize);
    if (items.length > limit) break;
    if (style.visibility != "visible") continue;
    const passage = parent.closest("p, li, td, th, dt, dd, pre, h1, h2, h3, h4, h5, div, body");
    const row = passage.closest("tr, .row") ?? passage;
    const block = row.closest("table, ul, ol, pre, .block, .list") ?? row;
    const isList = block.matches("ul, ol, .list"), isCode = passage.matches("pre");
    for (const word of node.data.matchAll(/\S+|\n/g)) {
      if (word[0] == "\n") {
        codeLine++;
        continue;
      }
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const rect = range.getClientRects()[0];
      if (!rect?.width || (block.matches("pre") && rect.right > block.getBoundingClientRect().right)) continue;
      const { left, right } = rect, y = (rect.top + rect.bottom) / 2;
      items.push({
        text: style.textTransform == "uppercase" ? word[0].toUpperCase() : word[0],
        quad: [[left, y - half], [right, y - half], [right, y + half], [left, y + half]],
        ignore: false,
        nest: [isCode ? codeLine : passage, isCode ? codeLine : row, block].map(number),
        role: /^H/.test(passage.tagName) ? "heading" : isList ? "list" : "paragraph",
      });
    }
  }
  return JSON.stringify(items, (_, value) => (typeof value == "number" ? Math.round(value * 10) / 10 : value));
}
