// Classes: what each is mistaken for, and how a run compares with its zero-shot on each.

const MOST_CLASSES_IN_A_MATRIX = 80;
const MOST_CLASSES_IN_HALF_A_PAGE = 24;
const CLASSES_ON_A_PAGE = 25;
const CLASS_ORDERS = {
  "": ["Class", (a, b) => a.label - b.label],
  accuracy: ["Lowest accuracy", (a, b) => a.accuracy - b.accuracy],
  behind: ["Furthest behind", (a, b) => a.delta - b.delta],
  ahead: ["Furthest ahead", (a, b) => b.delta - a.delta],
};

async function classesView(context) {
  const { dataset, params } = context;
  const runs = dataset.runs.filter((run) => run.kind !== "probe");
  const run = chooseRun(runs, params.run);
  if (!run) return h("div.page", toolbar(datasetMenu(context)), h("h1", "Classes"), empty("No run of this dataset predicts a class."));
  const baseline = run.paired && runByNumber(dataset, run.baseline);
  const [data, baselineData] = await Promise.all([loadRun(run), baseline && loadRun(baseline)]);
  const all = Object.keys(dataset.classes).map(Number), labels = matrixClasses(all, data);
  return h("div.page",
    toolbar(datasetMenu(context), runMenus(runs, run)),
    h("h1", `${dataset.title}, class by class`),
    classTable(context, run, baseline, data),
    h(`div${labels.length <= MOST_CLASSES_IN_HALF_A_PAGE ? ".columns" : ".stack"}`,
      confusionCard(dataset, run, data, labels), baseline && confusionCard(dataset, baseline, baselineData, labels)),
    labels.length < all.length && note(`The matrices show the ${labels.length} of ${count(all.length)} classes that are in ${run.label}'s largest confusions.`));
}

function matrixClasses(all, data) {
  if (all.length <= MOST_CLASSES_IN_A_MATRIX) return all;
  const confused = data.confusions.filter((cell) => cell.label !== cell.prediction).flatMap((cell) => [cell.label, cell.prediction]);
  return [...new Set([...confused, ...all])].filter((label) => label !== NO_PREDICTION).slice(0, MOST_CLASSES_IN_A_MATRIX).sort((a, b) => a - b);
}

function confusionCard(dataset, run, data, labels) {
  const predicted = [...labels, NO_PREDICTION], positions = new Map(predicted.map((label, position) => [label, position]));
  const names = (list) => list.map((label) => className(dataset, label));
  const cells = data.confusions.filter((cell) => positions.has(cell.label) && positions.has(cell.prediction)).map((cell) => ({
    row: positions.get(cell.label), column: positions.get(cell.prediction), count: cell.count, share: cell.share,
    colour: cell.label === cell.prediction ? "var(--right)" : "var(--wrong)",
    target: link("images", dataset, run, { class: cell.label, predicted: cell.prediction }),
    about: `${className(dataset, cell.label)} → ${className(dataset, cell.prediction)}: ${counted(cell.count, "image")}, ${percent(cell.share, 0)} of the class`,
  }));
  return card(`Confusion matrix: ${runName(run)}`, matrixChart(`Confusion matrix of ${runName(run)}`, cells, names(labels), names(predicted)),
    note("A stronger colour is a larger share of the true class. Choose a cell to see its images."));
}

function classTable({ dataset, params }, run, baseline, data) {
  const orders = Object.entries(CLASS_ORDERS).slice(0, baseline ? undefined : 2);
  const [, [, compare]] = orders.find(([key]) => key === params.sort) ?? orders[0];
  const [shown, pager] = paged(data.classes.toSorted(compare), CLASSES_ON_A_PAGE, params);
  const images = (row, text, filter) => h("a", { href: link("images", dataset, run, { class: row.label, ...filter }) }, text);
  const only = (row, number, outcome) => (number ? images(row, count(number), { outcome }) : "0");
  const dot = (share, colour) => h("i.dot", { style: `left:${share}%;color:${colour}` });
  const track = ({ accuracy, baseline_accuracy: theirs }) => h("span.track", { "aria-hidden": "true" },
    baseline && [h("i.range", { style: `left:${Math.min(accuracy, theirs)}%;right:${100 - Math.max(accuracy, theirs)}%` }), dot(theirs, "var(--direct)")],
    dot(accuracy, "var(--tree)"));
  const rows = shown.map((row) => [
    images(row, className(dataset, row.label)), count(row.n), percent(row.accuracy),
    ...(baseline ? [percent(row.baseline_accuracy), track(row), h("b", signed(row.delta)), only(row, row.only, "only"), only(row, row.baseline_only, "other_only")] : [track(row)]),
    row.mistaken ? images(row, `${className(dataset, row.mistaken_for)} (${count(row.mistaken)})`, { predicted: row.mistaken_for }) : DASH,
  ]);
  const compared = baseline ? [`#${baseline.label}`, "0 to 100%", "#Gap", `#Only ${run.label}`, `#Only ${baseline.label}`] : ["0 to 100%"];
  return h("section.card",
    h("div.heading", h("div", h("h2", baseline ? `${run.label} against ${baseline.label}` : "Accuracy"), baseline && legend([["tree", run.label], ["direct", baseline.label]])),
      filterMenu("sort", "Sort by", orders.map(([key, [text]]) => [key, text]), params)),
    table("Accuracy by class", ["Class", "#Images", `#${run.label}`, ...compared, "Most often taken for"], rows), pager);
}
