// Classes: what is confused most, where each class is lost, and how a run compares with zero-shot on each.

const MOST_CLASSES_IN_A_MATRIX = 120;
const MOST_CLASSES_IN_HALF_A_PAGE = 24;
const LONGEST_NAME_IN_HALF_A_PAGE = 24;
const CLASSES_ON_A_PAGE = 25;
const PAIRS_AT_FIRST = 10;
const MOST_PAIRS = 200;
const CLASS_ORDERS = {
  "": ["Class", (a, b) => a.label - b.label],
  accuracy: ["Lowest accuracy", (a, b) => a.accuracy - b.accuracy],
  lost: ["Most lost", (a, b) => b.own.lost - a.own.lost],
  behind: ["Furthest behind", (a, b) => a.delta - b.delta],
  ahead: ["Furthest ahead", (a, b) => b.delta - a.delta],
};

async function classesView(context) {
  const { dataset, params } = context;
  const runs = dataset.runs.filter((run) => run.kind !== "probe");
  const run = chooseRun(dataset, runs, params.run);
  if (!run) return h("div.page", toolbar(datasetMenu(context)), h("h1", "Classes"), empty("No run of this dataset predicts a class."));
  const rivals = run.gaps.map((gap) => runByNumber(dataset, gap.rival));
  const rival = params.vs === NO_COMPARISON ? undefined : rivals.find((each) => each.key === params.vs) ?? rivals[0];
  const [{ itemsOf }, data, rivalData] = await Promise.all([loadDataset(dataset), loadRun(run), rival && loadRun(rival)]);
  const scene = { ...context, run, rival, data, items: run.follows_tree && itemsOf(run) };
  const fitsHalf = data.classes.length <= MOST_CLASSES_IN_HALF_A_PAGE && Object.values(dataset.classes).every((name) => name.length <= LONGEST_NAME_IN_HALF_A_PAGE);
  const options = [[NO_COMPARISON, "Nothing"], ...rivals.map((each) => [each.key, each.label])];
  return h("div.page",
    toolbar(datasetMenu(context), runMenus(dataset, runs, run), rivals.length > 0 && filterMenu("vs", "Compare with", options, { vs: rival?.key ?? NO_COMPARISON })),
    h("h1", `${dataset.title}, class by class`),
    aboutRuns(context, run, { unfit: "is a probe, which predicts no class", other: rival }),
    confusedPairs(scene),
    classTable(scene),
    h(`div${fitsHalf ? ".columns" : ".stack"}`, confusionCard(dataset, run, data), rival && confusionCard(dataset, rival, rivalData)));
}

const isMistake = (cell) => cell.label !== cell.prediction && cell.prediction !== NO_PREDICTION;

function confusedPairs({ dataset, run, data, params }) {
  const pairs = data.confusions.filter(isMistake), shown = pairs.slice(0, params.pairs ? MOST_PAIRS : PAIRS_AT_FIRST);
  const cells = indexBy(pairs, (cell) => `${cell.label} ${cell.prediction}`);
  const images = (cell, text) => h("a", { href: link("images", dataset, run, { class: cell.label, predicted: cell.prediction }) }, text);
  const row = (cell) => {
    const reverse = cells.get(`${cell.prediction} ${cell.label}`);
    return [
      images(cell, `${className(dataset, cell.label)} → ${className(dataset, cell.prediction)}`),
      [h("b", count(cell.count)), ` of ${count(data.byClass.get(cell.label).n)}`], reverse ? images(reverse, count(reverse.count)) : "0",
    ];
  };
  const unresolved = data.class_totals.filter((row) => row.label === NO_PREDICTION).reduce((sum, row) => sum + row.others, 0);
  return h("section.card", { id: "pairs" }, h("h2", "What is confused most"),
    pairs.length ? table("Most confused pairs", ["True class → taken for", "#Images", "#The other way"], shown.map(row)) : empty("No image was taken for another class."),
    note(
      pairs.length > PAIRS_AT_FIRST && [h("a", { id: "more-pairs", "data-shows": "pairs", href: amended({ pairs: params.pairs ? null : "more" }) },
        params.pairs ? "Show fewer" : `Show ${pairs.length > MOST_PAIRS ? `the first ${MOST_PAIRS}` : `all ${pairs.length}`} pairs`), ". "],
      unresolved > 0 && [h("a", { href: link("images", dataset, run, { outcome: "unresolved" }) }, counted(unresolved, "image")), " got no class at all."]));
}

/** The classes that have images, or if they are too many, those in the largest confusions. */
function matrixRows(data) {
  const all = data.classes.map((row) => row.label);
  const confused = data.confusions.filter(isMistake).flatMap((cell) => [cell.label, cell.prediction]);
  const wanted = all.length <= MOST_CLASSES_IN_A_MATRIX ? all : [...new Set([...confused, ...all])].filter((label) => data.byClass.has(label));
  return wanted.slice(0, MOST_CLASSES_IN_A_MATRIX).sort((a, b) => a - b);
}

function confusionCard(dataset, run, data) {
  const labels = matrixRows(data), rows = new Map(labels.map((label, position) => [label, position]));
  const inRows = data.confusions.filter((cell) => rows.has(cell.label));
  const withoutImages = inRows.filter((cell) => isMistake(cell) && !data.byClass.has(cell.prediction)).map((cell) => cell.prediction);
  const predicted = [...labels, ...[...new Set(withoutImages)].slice(0, MOST_CLASSES_IN_A_MATRIX), NO_PREDICTION];
  const columns = new Map(predicted.map((label, position) => [label, position]));
  const names = (list) => list.map((label) => className(dataset, label));
  const largest = inRows[0]?.count, largestError = inRows.find((cell) => cell.label !== cell.prediction)?.count;
  const cells = inRows.filter((cell) => columns.has(cell.prediction)).map((cell) => ({
    row: rows.get(cell.label), column: columns.get(cell.prediction), count: cell.count,
    strength: (100 * cell.count) / (cell.label === cell.prediction ? largest : largestError),
    colour: cell.label === cell.prediction ? "var(--right)" : "var(--wrong)",
    target: link("images", dataset, run, { class: cell.label, predicted: cell.prediction }),
    about: `${className(dataset, cell.label)} → ${className(dataset, cell.prediction)}: ${counted(cell.count, "image")}, ${percent(cell.share, 0)} of the class`,
  }));
  return card(`Confusion matrix: ${runName(run)}`, matrixChart(`Confusion matrix of ${runName(run)}`, cells, names(labels), names(predicted)),
    note("A stronger colour is more images", largestError && `: the strongest orange is ${count(largestError)}`, ". Choose a cell to see them.",
      labels.length < data.classes.length && ` These are the ${labels.length} of ${count(data.classes.length)} classes that are in the largest confusions.`));
}

function classTable(scene) {
  const { study, dataset, params, run, rival, data, items } = scene;
  const orders = Object.entries(CLASS_ORDERS).slice(0, rival ? undefined : 3);
  const [, [, compare]] = orders.find(([key]) => key === params.sort) ?? orders[0];
  const paired = indexBy(data.class_gaps.filter((row) => row.rival === rival?.run), (row) => row.label);
  const metrics = indexBy(data.metrics, (row) => row.label);
  const all = data.classes.map((own) => ({ ...own, accuracy: metrics.get(own.label).recall, ...paired.get(own.label), own }));
  const [shown, pager] = paged(all.sort(compare), CLASSES_ON_A_PAGE, params);
  const images = (row, text, filter) => h("a", { href: link("images", dataset, run, { class: row.label, vs: params.vs, ...filter }) }, text);
  const only = (row, number, outcome) => (number && study.repeats === 1 ? images(row, count(number), { outcome }) : count(number));
  const lost = ({ own }) => {
    if (!own.lost) return DASH;
    const worst = data.lossesOf(own.label)[0]?.node ?? "";
    const leaves = items ? items.filter((item) => item.label === own.label) : [];
    const leaf = leaves.find((item) => item.path.startsWith(worst)) ?? leaves[0];
    return [
      leaf ? [h("a.losing", { href: link("tree", dataset, run, { node: leaf.path }) }, lossHeading(own, data.lossesOf(own.label))), lossList(scene, items, own)]
        : h("div", images(own, lostOf(own), { outcome: "wrong" })),
      own.mistaken && h("small.line", own.mistaken_for === NO_PREDICTION ? "Most often " : "Most often taken for ",
        images(own, `${className(dataset, own.mistaken_for)} (${count(own.mistaken)})`, { predicted: own.mistaken_for })),
    ];
  };
  const rows = shown.map((row) => [
    images(row, className(dataset, row.label)), count(row.n), percent(row.accuracy),
    percent(metrics.get(row.label).precision), percent(metrics.get(row.label).f1),
    ...(rival ? [percent(row.rival_accuracy), h("b", signed(row.delta)), only(row, row.wins, "only"), only(row, row.losses, "other_only")] : []),
    lost(row),
  ]);
  const compared = rival ? [`#Right with ${rival.label}`, "#Gap", alone(study, run.label), alone(study, rival.label)] : [];
  return h("section.card.by-class", { id: "listing" },
    h("div.heading", h("h2", rival ? `${run.label} against ${rival.label}` : "Each class"), filterMenu("sort", "Sort by", orders.map(([key, [text]]) => [key, text]), params)),
    table("Accuracy by class", ["Class", "#Images", "#Right", "#Precision", "#F1", ...compared, "Where it is lost"], rows), pager,
    note("Right, or recall, is the share of a class's images that get its name. Precision is the share of the images with its name that are of the class, and F1 joins the two. ",
      `Over all classes, the mean F1 is ${percent(data.metrics[0].macro_f1)}, and Cohen's kappa is ${fixed(data.metrics[0].kappa, 2)}.`,
      rival && " The shares that are right are of the images that both runs have. A gap in one class rests on few images, and is not tested."));
}
