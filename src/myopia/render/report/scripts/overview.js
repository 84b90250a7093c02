// The overview of one dataset: who wins, at what cost, and where the tree loses its images.

function overviewView(context) {
  const { study, dataset, params } = context;
  const walks = dataset.runs.filter((run) => run.kind === "walk" && run.asks_tree);
  const walk = chooseRun(walks, params.run);
  const paired = dataset.runs.filter((run) => run.uses_tree && run.paired && !isPartial(dataset, run));
  const standings = dataset.standings.map((row) => ({ ...row, run: runByNumber(dataset, row.run) }));
  const complete = standings.filter((row) => row.full);
  // The next click is most likely into this run's tree.
  if (walk) setTimeout(() => Promise.all([loadDataset(dataset), loadRun(walk)]), 100);
  const oneModel = new Set(dataset.runs.map((run) => run.model)).size === 1;
  const name = (run) => (oneModel ? run.label : runName(run));
  return h("div.page",
    toolbar(datasetMenu(context), walk && runMenus(walks, walk)),
    finding(study, dataset, walk ?? chooseRun(paired, params.run)),
    walk && costlyNodes(dataset, walk),
    complete.length > 0 && h("div.columns",
      paired.length > 0 && gapCard(dataset, paired, name),
      costCard(dataset, complete, name, Math.max(340, Math.min(520, 28 * paired.length + 56)))),
    complete.length < standings.length && note("Partial runs, on under 90% of the images, are in the leaderboard but not in the charts."),
    card("Leaderboard", standings.length ? leaderboard(study, dataset, standings) : empty("No run of this dataset predicts a class.")));
}

const isPartial = (dataset, run) => dataset.standings.some((row) => !row.full && [run.run, run.baseline].includes(row.run));

function finding(study, dataset, run) {
  if (!run?.paired) return h("h1", dataset.title);
  const { paired } = run, baseline = runByNumber(dataset, run.baseline);
  const gap = `${fixed(Math.abs(paired.delta))} points ${paired.delta < 0 ? "behind" : "ahead of"}`;
  const images = (outcome, number) => h("a", { href: link("images", dataset, run, { outcome }) }, counted(number, "image"));
  const uncertain = paired.delta_low <= 0 && paired.delta_high >= 0;
  const cautions = [
    study.synthetic && "SYNTHETIC input: not a finding", isPartial(dataset, run) && `Partial run: only ${counted(paired.n, "image")}`,
  ].filter(Boolean);
  return h("div.finding",
    cautions.length > 0 && h("p.chips", cautions.map((text) => h("span.tag.wrong", text))),
    h("h1", `On ${dataset.title}, the tree is ${paired.delta ? gap : "level with"} zero-shot`),
    h("p.lead",
      `${run.model_label} gets `, h("b.tree-ink", percent(paired.accuracy)), ` of ${counted(paired.n, "image")} right with ${run.label}, and `,
      h("b.direct-ink", percent(paired.baseline_accuracy)), ` with ${baseline.label}. `,
      `The 95% interval of the gap is ${signed(paired.delta_low)} to ${signed(paired.delta_high)}${uncertain ? ", so it may be chance" : ""}. `,
      "Only the tree is right on ", images("only", paired.only), ", and only zero-shot on ", images("other_only", paired.baseline_only), "."));
}

function usualError(node) {
  if (!node.usual_count) return null;
  const what = node.usual_answer == null ? "the reply matches no answer" : ["the model says ", quoted(node.usual_answer)];
  return ["The commonest error: ", what, " where ", quoted(node.usual_expected), ` is right (${node.usual_count > 1 ? `${count(node.usual_count)}\u00a0times` : "once"}).`];
}

function costlyNodes(dataset, run) {
  const tile = (node) => h("li", h("a.card.costly", { href: link("tree", dataset, run, { node: node.node }) },
    h("p.loss", h("b", count(node.lost)), ` of ${counted(node.reached, "image")} lost`),
    h("span.meter", h("i", { style: `width:${node.share_of_losses}%` })),
    h("h3", node.question),
    h("p", `That is ${percent(node.share_of_losses, 0)} of all losses. `, usualError(node)),
    h("span.onward", "See it in the tree →")));
  return h("section.stack.close", h("h2", "The questions that lose the most images"),
    run.worst.length ? h("ol.worst", run.worst.map(tile)) : empty("No walk left the true path."));
}

function gapCard(dataset, runs, name) {
  const rows = runs.map((run) => ({
    name: name(run), own: run.paired.accuracy, baseline: run.paired.baseline_accuracy, delta: signed(run.paired.delta),
    target: link("classes", dataset, run),
    about: `${runName(run)}: ${percent(run.paired.accuracy)}. ${runByNumber(dataset, run.baseline).label}: ${percent(run.paired.baseline_accuracy)}.`,
  }));
  return card("Zero-shot against the tree", legend([["direct", "Zero-shot"], ["tree", "With the tree"]]),
    gapChart("Zero-shot against the tree", rows),
    note("On the images that both have. A fitted method is set against zero-shot fitted alike, where the study has it."));
}

function costCard(dataset, standings, name, height) {
  const priced = standings.every((row) => row.dollars != null) && standings.some((row) => row.dollars > 0);
  const [field, title] = priced ? ["dollars", "US dollars for 1,000 images"] : ["requests", "Requests for each image"];
  const points = standings.filter((row) => row[field] != null).map(({ run, accuracy, ci_low, ci_high, [field]: cost }) => ({
    cost, accuracy, ci_low, ci_high, name: name(run), colour: runColour(run), target: link("classes", dataset, run),
    about: `${runName(run)}: ${percent(accuracy)}. ${title}: ${fixed(cost, 2)}.`,
  }));
  return card("Accuracy against cost", legend([["direct", "Without the tree"], ["tree", "With the tree"]]),
    points.length ? costChart(points, title, height) : empty("No run records its requests."),
    note("Lines are 95% intervals. Point at a dot for its name."));
}

function leaderboard(study, dataset, standings) {
  const interval = (row) => h("span.track", { style: `color:${runColour(row.run)}`, "aria-hidden": "true" },
    h("i.range", { style: `left:${row.ci_low}%;right:${100 - row.ci_high}%` }), h("i.dot", { style: `left:${row.accuracy}%` }));
  const rows = standings.map((row) => [
    row.full ? count(row.rank) : "partial", row.run.model_label,
    h("a", { href: link(row.run.asks_tree ? "tree" : "images", dataset, row.run) }, row.run.label),
    h("b", percent(row.accuracy)), interval(row), `${fixed(row.ci_low)}–${fixed(row.ci_high)}`,
    percent(row.unresolved), fixed(row.requests), count(row.n),
  ]);
  const headings = ["#Rank", "Model", "Condition", "#Accuracy", "0 to 100%", "#95% interval", "#Unresolved", "#Requests", "#Images"];
  return [table("Leaderboard", headings, rows), note(
    `Wilson intervals, at T = ${study.temperature}. Requests are for each image.`,
    study.repeats > 1 && " The leaderboard and the cost chart average the repeats. The rest shows the first.")];
}
