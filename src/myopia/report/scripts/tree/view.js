// The tree explorer: the drawing, and beside it what happened at the chosen node.

let explorer = null; // kept while its run is shown, so that a click leaves folds, zoom and focus alone

async function treeView(context) {
  const { dataset, params } = context;
  const runs = dataset.runs.filter((run) => run.follows_tree || (run.uses_questions && run.kind === "search") || isGrown(run));
  const run = chooseRun(dataset, runs, params.run);
  if (!run) return h("div.page", toolbar(datasetMenu(context)), h("h1", "Tree"), empty("No run of this dataset asks a tree's questions."));
  const [{ ownTrees, itemsOf, images }, whole] = await Promise.all([loadDataset(dataset), loadRun(run)]);
  const menus = [datasetMenu({ ...context, params: { run: run.key } }), runMenus(dataset, runs, run)];
  const about = (more) => aboutRuns(context, run, { unfit: "walks no tree", more });
  if (!run.follows_tree) return h("div.page", toolbar(menus), h("h1", `“${run.plain}” has no fixed tree to draw`), about(), questionsAsked(whole));
  const fits = ownTrees[run.run] ?? [];
  const fit = fits.find((each) => String(each.fit) === (params.node?.split("/")[1] ?? params.fit)) ?? fits[0];
  const items = fit?.items ?? itemsOf(run), data = inTree(whole, fit?.fit);
  if (explorer?.run !== run || explorer.fit !== fit) {
    const via = run.kind === "walk" ? imagesVia(images, data) : null;
    const canvas = treeCanvas({ ...context, run, items, data, via });
    const panel = h("aside.panel", { id: "panel", "aria-label": "Details of the node", tabindex: 0 });
    const head = h("div.stack.close");
    const page = h("div.page.wide", h("h1.unseen", "Tree explorer"), head, h("div.explorer", { "data-shows": "panel" }, canvas.element, panel));
    explorer = { run, fit, canvas, panel, head, page, via };
  }
  const { canvas, panel, head, page, via } = explorer;
  const scene = { ...context, run, data, items, images, via, fits };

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
      toolbar(menus, fits.length > 1 && fitMenu(run, fits, fit), treeSearch(scene, showNode, canvas)),
      about([fit && aboutFit(run, fits, fit), everyCredit(images)]));
    // On a narrow screen the panel lies below the drawing.
    if (showNode(params) && panel.offsetTop > canvas.element.offsetTop) reveal(panel);
  };
  return page;
}
