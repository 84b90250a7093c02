// Where things go in the tree explorer. Each question or leaf has a row, indented by its depth, so that
// neither a wide tree nor a deep one makes the text small. Ribbons run down from a question to its answers.

const ROW_GAP = 8;
const WIDEST_TRUNK = 34;
const TRUNK_INSET = 10;
const ELBOW = 12; // between a trunk and the rows that it feeds
const MOST_AIR = 50; // added to each level of a shallow tree
const ROW_WIDTH = { least: 190, question: 470, leaf: 600 };
const ROWS_AT_FIRST = 34;

const isQuestion = (item) => item.children.length > 0;
// Leaves come first, or in a chain their ribbons would run past everything below.
const childrenInOrder = (item) => item.children.toSorted((a, b) => isQuestion(a) - isQuestion(b));

/** Opens the way to the costliest questions, and then the busiest ones while there is room. */
function initiallyOpen(items, data) {
  const open = new Set();
  let rows = 1;
  const lost = (item) => data.scores.get(item.path)?.lost ?? 0;
  const traffic = (item) => data.flowInto(item)?.taken ?? 0;
  const wanted = items.filter(isQuestion).sort((a, b) => lost(b) - lost(a) || traffic(b) - traffic(a));
  for (const item of [items[0], ...wanted]) {
    const closed = lineage(item).filter((each) => !open.has(each));
    const added = closed.reduce((sum, each) => sum + each.children.length, 0);
    if (item.parent && rows + added > ROWS_AT_FIRST) continue;
    closed.forEach((each) => open.add(each));
    rows += added;
  }
  return open;
}

/** The left edge and width of each open row. The whole tree sets them, so that folding moves nothing sideways, and all fit the pane. */
function rowsAcross(items, open, data, paneWidth) {
  const margin = paneWidth < 500 ? 8 : 20, inner = paneWidth - 2 * margin;
  const answered = (item) => item.children.reduce((sum, child) => sum + (data.flowInto(child)?.taken ?? 0), 0);
  const fullScale = WIDEST_TRUNK / Math.max(1, ...items.filter(isQuestion).map(answered));
  const needs = new Map(); // the indent that the trunks above a row take
  for (const item of items) needs.set(item, item.parent ? needs.get(item.parent) + TRUNK_INSET + ELBOW + fullScale * answered(item.parent) : 0);
  const room = Math.max(1, inner - clamp(0.55 * inner, ROW_WIDTH.least, ROW_WIDTH.question));
  const squeeze = Math.min(1, room / Math.max(...needs.values()));
  const air = clamp(Math.min(...items.slice(1).map((item) => (room - needs.get(item)) / item.depth)), 0, MOST_AIR);
  const rows = [];
  for (const waiting = [items[0]]; waiting.length; ) {
    const item = waiting.pop(), indent = squeeze * needs.get(item) + air * item.depth;
    rows.push({ item, x: margin + indent, width: Math.min(inner - indent, isQuestion(item) ? ROW_WIDTH.question : ROW_WIDTH.leaf) });
    if (open.has(item)) waiting.push(...childrenInOrder(item).reverse());
  }
  return { rows, margin, scale: squeeze * fullScale, inset: squeeze * TRUNK_INSET };
}

/** Gives each row its top, once its text has been wrapped and its `height` is known. */
function rowsDown({ rows, margin, scale, inset }, open, data) {
  let y = margin;
  for (const row of rows) {
    row.y = y;
    y += row.height + ROW_GAP * (open.has(row.item) ? 2 : 1);
  }
  const places = indexBy(rows, (row) => row.item);
  return { ribbons: rows.filter((row) => open.has(row.item)).flatMap((row) => ribbonsFrom(row, places, data, scale, inset)), height: y + margin };
}

/** The lowest answer's ribbon is leftmost in the trunk, so that none cross. */
function ribbonsFrom(from, places, data, scale, inset) {
  const ribbons = [];
  let left = from.x + inset;
  for (const child of childrenInOrder(from.item).reverse()) {
    const to = places.get(child), flow = data.flowInto(child);
    const total = (flow?.taken ?? 0) * scale;
    let bottom = to.y + (to.height + total) / 2;
    const strand = (kind, width) => {
      const x = left + width / 2, y = bottom - width / 2, top = from.y + from.height - 2;
      const bend = Math.min(to.x - x, y - top, 10 + (y - (to.y + (to.height - total) / 2)));
      const path = `M${x},${top}V${y - bend}a${bend},${bend} 0 0 0 ${bend},${bend}H${to.x + 2}`;
      ribbons.push({ kind, path, width: Math.max(width, 1), item: child });
      left += width;
      bottom -= width;
    };
    if (!flow) strand("unused", 0);
    else for (const kind of ["right", "wrong", "astray"]) if (flow[kind]) strand(kind, flow[kind] * scale);
  }
  return ribbons.sort((a, b) => (b.kind === "unused") - (a.kind === "unused"));
}
