// The tree explorer: the drawing, and beside it what happened at the chosen node.

const PANEL_PICTURES = 8;
const MOST_RANKED_NODES = 12;
const MOST_ANSWERS_IN_A_GRID = 12;
const MOST_CONFUSIONS_LISTED = 20;
let explorer = null; // kept while its run is shown, so that a click leaves folds, zoom and focus alone

async function treeView(context) {
  const { dataset, params } = context;
  const runs = dataset.runs.filter((run) => run.follows_tree || run.kind === "search");
  const run = chooseRun(runs, params.run);
  if (!run) return h("div.page", toolbar(datasetMenu(context)), h("h1", "Tree"), empty("No run of this dataset asks a tree's questions."));
  const [{ grown, itemsOf, images }, whole] = await Promise.all([loadDataset(dataset), loadRun(run)]);
  const menus = [datasetMenu({ ...context, params: { run: run.key } }), runMenus(dataset, runs, run)];
  if (!run.follows_tree) return h("div.page", toolbar(menus), h("h1", `${run.label} follows no tree of this dataset`), aboutRuns(context, run), questionsAsked(whole));
  const fits = grown[run.run] ?? [];
  const fit = fits.find((each) => String(each.fit) === (params.node?.split("/")[1] ?? params.fit)) ?? fits[0];
  const items = fit?.items ?? itemsOf(run), data = inTree(whole, fit?.fit);
  if (explorer?.run !== run || explorer.fit !== fit) {
    const arrived = run.kind === "walk" ? arrivals(images, items, data) : null;
    const canvas = treeCanvas(dataset, run, items, data, arrived);
    const panel = h("aside.panel", { "aria-label": "Details of the node", tabindex: 0 });
    const head = h("div.stack.close");
    const page = h("div.page.wide", h("h1.unseen", "Tree explorer"), head, h("div.explorer", canvas.element, panel));
    explorer = { run, fit, canvas, panel, head, page, arrived };
  }
  const { canvas, panel, head, page, arrived } = explorer;
  const scene = { ...context, run, data, items, images, arrived };

  function showNode({ node, find }) {
    const item = items.find((each) => each.path === node);
    panel.replaceChildren(h("div",
      find && otherMatches(scene, find, item),
      node && !item && notice(`This tree has no node “${node}”.`),
      !item ? rankingPanel(scene) : isQuestion(item) ? questionPanel(scene, item) : leafPanel(scene, item)));
    panel.scrollTop = 0;
    canvas.select(item);
    return item;
  }

  page.onShown = () => {
    head.replaceChildren(
      toolbar(menus, fits.length > 1 && fitMenu(fits, fit), treeSearch(scene, showNode, canvas)),
      aboutRuns(context, run, null, fit && aboutFit(fits, fit)));
    // On a narrow screen the panel lies below the drawing.
    const item = showNode(params), top = panel.getBoundingClientRect().top;
    if (item && top > canvas.element.getBoundingClientRect().top + 1) scrollBy(0, top - 0.4 * innerHeight);
  };
  return page;
}

function rankingPanel({ dataset, run, data, items }) {
  const questions = indexBy(items, (item) => item.path);
  const worst = data.nodes.filter((node) => node.lost > 0).slice(0, MOST_RANKED_NODES);
  const explanation = {
    walk: "An image is lost at the first question that it gets wrong. Ribbons are as wide as the images that follow them.",
    search: "This method asks questions in any order, so no image follows a path. Ribbons are as wide as the times that an answer was the likeliest.",
    probe: "A probe asks every question on the true path, whatever the answers before it. Ribbons are as wide as the times that an answer was given.",
  }[run.kind];
  const entry = (node) => h("li", h("a", { href: link("tree", dataset, run, { node: node.node }) },
    h("span", questions.get(node.node).question), h("b", count(node.lost)), h("span.meter", h("i", { style: `width:${node.share_of_losses}%` }))));
  return [
    h("h2", run.kind === "walk" ? "Where images are lost" : "Where answers go wrong"), note(explanation),
    worst.length ? h("ol.ranking", worst.map(entry)) : empty("Every answer was right."),
    note("Choose a question to see its answers and images. Drag to pan, and Ctrl-scroll to zoom. Arrow keys move and fold, and Enter chooses."),
  ];
}

function breadcrumbs({ dataset, run }, item) {
  const crumb = (each) => h("a", { href: link("tree", dataset, run, { node: each.path }) }, each.answer ?? "root");
  return h("nav.crumbs", { "aria-label": "Answers that lead here" },
    h("a", { href: amended({ node: null, find: null, fit: lineage(item)[0].path.slice(1) }) }, "All questions"), lineage(item).map((each) => [" › ", crumb(each)]));
}

function questionPanel(scene, item) {
  const { study, dataset, run, data, images } = scene;
  const score = data.scores.get(item.path);
  const heading = [breadcrumbs(scene, item), h("h2", item.question)];
  if (!score) return [heading, empty("No image of a class below this question came this far.")];
  const unmatched = data.unmatched.filter((row) => row.node === item.path);
  const failure = (image) => data.cases.get(image.number)?.steps.find((step) => step.node === item.path && failed(step));
  const wrong = images.filter(failure);
  const filter = { node: item.path };
  const tile = (image) => ({
    target: link("image", dataset, run, { ...filter, image: image.image_id }),
    caption: [h("b", className(dataset, image.label)), h("span.tag.wrong", failure(image).answer ?? "no match")],
  });
  return [
    heading,
    facts([
      [run.kind === "walk" ? "Reached" : "Scored", count(score.reached)], ["Accuracy", percent(score.accuracy)],
      ["Chance", percent(score.chance, 0)], [run.kind === "walk" ? "Lost" : "Missed", count(score.lost)],
    ]),
    h("p", usualError(score)),
    note("Counts images", run.kind === "walk" ? " still on their true path" : " of the classes below", ". Accuracy leaves out unmatched replies."),
    h("h3", "Answers"), answerConfusion(scene, item),
    wrong.length > 0 && [
      h("h3", "Images that went wrong here"), gallery(wrong.slice(0, PANEL_PICTURES), tile),
      h("p", h("a", { href: link("images", dataset, run, filter) }, `Browse ${counted(wrong.length, "image")} →`)),
    ],
    run.decides === "by_answers" && h("h3", `Unmatched replies (${count(score.unresolved)})`),
    unmatched.length > 0 && h("ul.unmatched", unmatched.map((row) => h("li", h("b", `${count(row.count)}×`), replyText(row)))),
    unmatched.length === study.limits.unmatched && note(`The ${unmatched.length} commonest.`),
    !score.unresolved && run.decides === "by_answers" && note("Every reply matched an answer."),
    sampleNote(scene),
  ];
}

function answerConfusion({ dataset, run, data }, item) {
  const cells = data.node_confusions.filter((cell) => cell.node === item.path);
  const number = (cell) => (cell.right || !data.cases.size ? count(cell.count)
    : h("a", { href: link("images", dataset, run, { node: item.path, expected: cell.expected, given: cell.answer ?? NO_MATCH }) }, count(cell.count)));
  const answers = item.children.map((child) => child.answer);
  if (answers.length > MOST_ANSWERS_IN_A_GRID) {
    const largest = cells.toSorted((a, b) => a.right - b.right || b.count - a.count).slice(0, MOST_CONFUSIONS_LISTED);
    return table("Commonest errors", ["Expected", "Given", "#Times"], largest.map((cell) => [cell.expected, cell.answer ?? "no match", number(cell)]));
  }
  const given = cells.some((cell) => cell.answer == null) ? [...answers, null] : answers;
  const square = (expected, answer) => {
    const cell = cells.find((each) => each.expected === expected && each.answer === answer);
    return cell ? h(`td.${cell.right ? "right" : "wrong"}`, { style: `--share:${cell.share}` }, number(cell)) : h("td.none", "·");
  };
  return scroller("Answer confusion", h(`table.confusion${given.length > 5 ? ".crowded" : ""}`,
    h("thead", h("tr", h("td.corner", "expected ↓ given →"), given.map((answer) => h("th", { scope: "col" }, h("span", answer ?? "no match"))))),
    h("tbody", answers.map((expected) => h("tr", h("th", { scope: "row" }, expected), given.map((answer) => square(expected, answer)))))));
}

function leafPanel(scene, item) {
  const { dataset, run, data, items, arrived } = scene;
  const flow = data.flowInto(item), ended = arrived?.get(item) ?? [], own = data.byClass.get(item.label);
  const tile = (image) => ({
    target: link("image", dataset, run, { predicted: item.label, image: image.image_id }),
    caption: h(`span.tag.${image.label === item.label ? "right" : "wrong"}`, className(dataset, image.label)),
  });
  return [
    breadcrumbs(scene, item), h("h2", className(dataset, item.label)),
    facts(run.kind === "probe" ? [["Answered", count(flow?.taken ?? 0)], ["Rightly", count(flow?.right ?? 0)]] : [
      ["Images", count(own?.n ?? 0)], ["Right", count(own ? own.n - own.lost : 0)], ["Lost", count(own?.lost ?? 0)], ["Others taken for it", count(own?.others ?? 0)],
    ]),
    own?.lost > 0 && [h("h3", lossHeading(own, data.lossesOf(own.label))), lossList(scene, items, own)],
    own?.lost > 0 && run.kind === "search" && note("A search loses an image where the leaf that it chose parts from the true path."),
    ended.length > 0 && [h("h3", "Images that ended here, with their true class"), gallery(ended.slice(0, PANEL_PICTURES), tile)],
    h("p", h("a", { href: link("images", dataset, run, { class: item.label }) }, "Browse the images of this class →")),
    sampleNote(scene),
  ];
}
