// Where things go in the tree explorer. Each question or leaf has a row, indented by its depth, so that
// neither a wide tree nor a deep one makes the text small. Ribbons run down from a question to its answers.

const ROW = { question: 46, narrowQuestion: 62, leaf: 28, gap: 8 };
const WIDEST_TRUNK = 34;
const TRUNK_INSET = 10;
const MARGIN = 20;
const QUESTION_WIDTH = 470;
const LEAF_ROOM = 130; // for all on a leaf but its answer and name
const CHARACTER_WIDTH = 8;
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

function layOutTree(items, open, data, paneWidth, nameOf) {
  const rows = [];
  for (const waiting = [items[0]]; waiting.length; ) {
    const item = waiting.pop();
    rows.push({ item });
    if (open.has(item)) waiting.push(...childrenInOrder(item).reverse());
  }
  const levels = Math.max(...items.map((item) => item.depth)); // of the whole tree, so that folding moves nothing sideways
  const cardWidth = clamp(paneWidth - 2 * MARGIN, 250, QUESTION_WIDTH);
  const indent = clamp((paneWidth - 2 * MARGIN - cardWidth) / levels, 56, 120);
  const hasRules = items[0].path !== "/";
  const questionHeight = (cardWidth < QUESTION_WIDTH ? ROW.narrowQuestion : ROW.question) * (hasRules ? 1.7 : 1);
  let y = MARGIN;
  for (const row of rows) {
    const height = isQuestion(row.item) ? questionHeight : ROW.leaf;
    const textWidth = isQuestion(row.item) ? 0 : LEAF_ROOM + CHARACTER_WIDTH * (nameOf(row.item).length + Math.min(row.item.answer.length, 20));
    Object.assign(row, { x: MARGIN + indent * row.item.depth, y, height, width: Math.max(cardWidth, textWidth) });
    y += height + ROW.gap + (open.has(row.item) ? ROW.gap : 0);
  }
  const places = indexBy(rows, (row) => row.item);
  const answered = (item) => item.children.reduce((sum, child) => sum + (data.flowInto(child)?.taken ?? 0), 0);
  const scale = WIDEST_TRUNK / Math.max(1, ...items.filter(isQuestion).map(answered));
  const ribbons = rows.filter((row) => open.has(row.item)).flatMap((row) => ribbonsFrom(row, places, data, scale));
  return { rows, ribbons, width: MARGIN + Math.max(...rows.map((row) => row.x + row.width)), height: y + MARGIN };
}

/** The lowest answer's ribbon is leftmost in the trunk, so that none cross. */
function ribbonsFrom(from, places, data, scale) {
  const ribbons = [];
  let left = from.x + TRUNK_INSET;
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
