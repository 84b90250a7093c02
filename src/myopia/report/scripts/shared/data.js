// The data that exploration.py packed into the file. Each part is unpacked when a view first needs it.

const NO_PREDICTION = -1;
const unpacked = new Map();

function once(name, make) {
  if (!unpacked.has(name)) unpacked.set(name, make());
  return unpacked.get(name);
}

function bytesOf(name) {
  const text = atob(document.getElementById(name).textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

function part(name, prepare = (value) => value) {
  return once(name, async () => {
    const stream = new Blob([bytesOf(name)]).stream().pipeThrough(new DecompressionStream("gzip"));
    return prepare(await new Response(stream).json());
  });
}

const embeddedFiles = (name) => once(name, () => document.getElementById(name).textContent.split(","));

function rowsOf(columns) {
  const names = Object.keys(columns);
  return columns[names[0]].map((_, position) => {
    const row = {};
    for (const name of names) row[name] = columns[name][position];
    return row;
  });
}

const indexBy = (rows, key) => new Map(rows.map((row) => [key(row), row]));

function loadDataset(dataset) {
  return part(`dataset-${dataset.name}`, ({ trees, own_trees: ownTrees, images, predictions }) => {
    for (const items of [...Object.values(trees), ...Object.values(ownTrees).flat().map((fit) => fit.items)]) {
      items.forEach((item, position) => {
        Object.assign(item, { position, children: [], parent: items[item.parent] ?? null });
        item.depth = item.parent ? item.parent.depth + 1 : 0;
        item.parent?.children.push(item);
      });
      for (const item of items.toReversed()) item.labels ??= [...new Set(item.children.flatMap((child) => child.labels))];
    }
    const thumbnails = embeddedFiles(`thumbnails-${dataset.name}`);
    const itemsOf = (run) => ownTrees[run.run]?.flatMap((fit) => fit.items) ?? trees[run.tree] ?? [];
    return { ownTrees, itemsOf, predictions, images: rowsOf(images).map((row, i) => ({ ...row, number: i, thumbnail: thumbnails[i] })) };
  });
}

function loadRun(run) {
  return part(`run-${run.run}`, (frames) => {
    const data = { nodes: [], flows: [], arrivals: [], ...frames, answers: rowsOf(frames.answers), steps: rowsOf(frames.steps) };
    const cases = new Map(data.answers.map((answer) => [answer.image, { ...answer, steps: [] }]));
    for (const step of data.steps) {
      if (!cases.has(step.image)) cases.set(step.image, { steps: [] });
      cases.get(step.image).steps.push(step);
    }
    const scores = indexBy(data.nodes, (node) => node.node);
    const flows = indexBy(data.flows, (flow) => `${flow.node}\n${flow.answer}`);
    const flowInto = (item) => flows.get(`${item.parent?.path}\n${item.answer}`);
    const byClass = indexBy(data.classes, (row) => row.label), losses = Map.groupBy(data.class_losses, (row) => row.label);
    const arrivalsAt = indexBy(data.arrivals, (row) => row.node);
    return { ...data, cases, scores, flowInto, arrivalsAt, byClass, lossesOf: (label) => losses.get(label) ?? [] };
  });
}

const className = (dataset, label) => (label === NO_PREDICTION ? "no answer" : dataset.classes[label] ?? `class ${label}`);
const leafName = (dataset, leaf) => leaf.labels.map((label) => className(dataset, label)).join(" or ") || "unidentified";
const isLabelled = (image) => image.label !== NO_PREDICTION;
const trueName = (dataset, image) => (isLabelled(image) ? className(dataset, image.label) : image.image_id);
const isKey = (run) => run.decides === "by_key" && run.follows_tree;
const isGrown = (run) => run.decides === "by_thresholds";
const pathBelow = (path, answer) => `${path === "/" ? "" : path}/${answer}`;
const runName = (run) => `${run.model_label} · ${run.label}`;
const shortName = (dataset, run) => (dataset.runs.every((each) => each.model === run.model) ? run.label : runName(run));
// A plain name is a phrase, such as "Walk a fixed tree". The label is the short one of the tables.
const plainName = (dataset, run) => (dataset.runs.every((each) => each.model === run.model) ? run.plain : `${run.model_label} · ${run.plain}`);
const called = (dataset, run) => `“${plainName(dataset, run)}”`;
const runByNumber = (dataset, number) => dataset.runs.find((run) => run.run === number);
const standingOf = (dataset, run) => dataset.standings.find((row) => row.run === run.run);
const isPartial = (dataset, run) => standingOf(dataset, run)?.whole === false;
const isControl = (gap) => gap.role === "irrelevant" || gap.role === "answers_only";
/** The gap to the fairest zero-shot that the study has for this run. */
const mainGap = (run) => run.gaps.find((gap) => !isControl(gap));
const failed = (step) => step.verdict !== "right" && step.verdict !== "unscored";

/** A run's data in one of its trees. Only a run that fits its own has several, numbered from 1. */
function inTree(data, fit = 0) {
  const own = (row) => !fit || row.node.split("/")[1] === String(fit);
  const byClass = indexBy(data.class_totals.filter((row) => row.fit === fit), (row) => row.label);
  return { ...data, byClass, nodes: data.nodes.filter(own), lossesOf: (label) => data.lossesOf(label).filter(own) };
}

/** By the path of each question and leaf, the images whose walk came there. */
function imagesVia(images, data) {
  const passes = images.flatMap((image) => (data.cases.get(image.number)?.steps ?? []).map((step) => ({ image, path: pathBelow(step.node, step.answer) })));
  return new Map([...Map.groupBy(passes, ({ path }) => path)].map(([path, rows]) => [path, rows.map(({ image }) => image)]));
}

/** The questions and leaves from the root down to this one. */
function lineage(item) {
  const line = [];
  for (let each = item; each; each = each.parent) line.push(each);
  return line.reverse();
}
