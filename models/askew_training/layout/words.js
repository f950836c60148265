// The page's words in reading order. Given `scroll` (0 to 1), only those on the screen that far down the page.
// A word's box is 1.5 cap heights high, as the detector's are. `nest` numbers its passage, its row and its block.
(scroll) => {
  const items = [], sidebar = [], numbers = new Map(), range = document.createRange();
  const number = (key) => (numbers.has(key) ? numbers : numbers.set(key, numbers.size)).get(key);
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const onScreen = (rect) => scroll === null || (rect.bottom > 0 && rect.top < innerHeight);
  scrollTo({ top: scroll * (document.documentElement.scrollHeight - innerHeight), behavior: "instant" });
  let codeLine = 0, bodyStart;
  for (let node; (node = walker.nextNode()); ) {
    const parent = node.parentElement, { left: x } = parent.getBoundingClientRect();
    if (!onScreen(parent.getBoundingClientRect())) continue;
    const style = getComputedStyle(parent), half = 0.54 * parseFloat(style.fontSize);
    // A sidebar on the left is read first, wherever the source has it.
    const into = parent.closest(".sphinxsidebar") && x < innerWidth / 3 ? sidebar : items;
    if (parent.closest(".document")) bodyStart ??= items.length;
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
      if (scroll !== null && !parent.contains(document.elementFromPoint((left + right) / 2, y))) continue;
      into.push({
        text: style.textTransform == "uppercase" ? word[0].toUpperCase() : word[0],
        quad: [[left, y - half], [right, y - half], [right, y + half], [left, y + half]],
        ignore: false,
        nest: [isCode ? codeLine : passage, isCode ? codeLine : row, block].map(number),
        role: /^H/.test(passage.tagName) ? "heading" : isList ? "list" : "paragraph",
      });
    }
  }
  items.splice(bodyStart ?? 0, 0, ...sidebar);
  return JSON.stringify(items, (_, value) => (typeof value == "number" ? Math.round(value * 10) / 10 : value));
}
