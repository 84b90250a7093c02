// The overview of one dataset: who wins, at what cost, and where the tree loses its images.

const ROLES = { fitted: "Zero-shot, fitted alike. ", raw: "The best raw zero-shot. ", irrelevant: "", answers_only: "" };

function overviewView(context) {
  const { study, dataset, params } = context;
  const runs = dataset.runs.filter((run) => run.kind !== "probe" && !run.control);
  const run = chooseRun(runs, params.run);
  const paired = runs.filter((each) => each.uses_questions && mainGap(each) && !hasPartialGap(dataset, each));
  const standings = dataset.standings.map((row) => ({ ...row, run: runByNumber(dataset, row.run) }));
  const complete = standings.filter((row) => row.full);
  const walks = run?.kind === "walk" && run.follows_tree && run.decides === "by_answers";
  // The next click is most likely into this run's tree.
  if (walks) setTimeout(() => Promise.all([loadDataset(dataset), loadRun(run)]), 100);
  const name = (each) => shortName(dataset, each);
  return h("div.page",
    toolbar(datasetMenu(context), run && runMenus(dataset, runs, run)),
    run ? finding(context, run) : h("h1", dataset.title),
    run && rivalsCard(dataset, run),
    walks && costlyNodes(dataset, run),
    complete.length > 0 && h("div.columns",
      paired.length > 0 && gapCard(dataset, paired, name),
      costCard(dataset, complete, name, Math.max(340, Math.min(520, 28 * paired.length + 56)))),
    complete.length < standings.length && note("Partial runs, on under 90% of the images, are in the leaderboard but not in the charts."),
    card("Leaderboard", standings.length ? leaderboard(study, dataset, standings) : empty("No run of this dataset predicts a class.")));
}

const hasPartialGap = (dataset, run) => isPartial(dataset, run) || isPartial(dataset, runByNumber(dataset, mainGap(run).rival));

function finding(context, run) {
  const { study, dataset } = context, gap = mainGap(run), rival = gap && runByNumber(dataset, gap.rival);
  if (!gap || gap.role === "paper") {
    const { accuracy, n, ci_low, ci_high } = standingOf(dataset, run);
    return h("div.finding", h("h1", `On ${dataset.title}, ${run.label} gets ${percent(accuracy)} right`),
      h("p.lead", `That is ${run.model_label} on ${counted(n, "image")}, with a 95% interval of ${fixed(ci_low)} to ${fixed(ci_high)}.`),
      controlFinding(run), aboutRuns(context, run));
  }
  const against = gap.role === "fitted" ? "zero-shot fitted alike" : "the best raw zero-shot";
  const claim = gap.clear ? `is ${fixed(Math.abs(gap.delta))} points ${gap.delta < 0 ? "behind" : "ahead of"}` : "cannot be told apart from";
  const images = (outcome, number) => h("a", { href: link("images", dataset, run, { outcome }) }, counted(number, "image"));
  const excludesZero = gap.ci_low > 0 || gap.ci_high < 0;
  return h("div.finding",
    h("h1", `On ${dataset.title}, ${run.label} ${claim} ${against}`),
    h("p.lead",
      `${run.model_label} gets `, h("b.tree-ink", percent(gap.accuracy)), ` of ${counted(gap.n, "image")} right with ${run.label}, and `,
      h("b.direct-ink", percent(gap.against_accuracy)), ` with ${rival.label}. `,
      `The gap is ${signed(gap.delta)} points, with a 95% interval of ${signed(gap.ci_low)} to ${signed(gap.ci_high)}`,
      gap.clear ? ". " : excludesZero ? `, but the exact test gives p = ${fixed(gap.p, 3)}, so it may be chance. ` : ", so it may be chance. ",
      study.repeats > 1 ? "In the first repeat, only " : "Only ", `${run.label} is right on `, images("only", gap.only),
      `, and only ${rival.label} on `, images("other_only", gap.rival_only), ".",
      run.fitted && gap.role === "raw" && ` ${run.label} is fitted to this dataset, and ${rival.label} is not.`),
    controlFinding(run),
    aboutRuns(context, run, rival));
}

/** Scores carry the image whatever is asked, so a fitted method must also beat its own irrelevant questions. */
function controlFinding(run) {
  const gap = run.gaps.find((each) => each.role === "irrelevant");
  if (!gap) return run.fitted && run.uses_questions && note("It was run without its controls, so this does not show that what the questions ask matters.");
  const verdict = gap.clear && gap.delta > 0 ? `Its own questions add ${fixed(gap.delta)} points ${gapInterval(gap)}.`
    : `Its own questions are not shown to do better: ${signed(gap.delta)} points ${gapInterval(gap)}.`;
  return h("p.lead", "With irrelevant questions the same method gets ", h("b", percent(gap.against_accuracy)), `. ${verdict}`);
}

function rivalsCard(dataset, run) {
  const gaps = run.gaps.filter((gap) => gap.role in ROLES);
  const row = (gap) => {
    const rival = runByNumber(dataset, gap.rival);
    return [
      [h("a", { href: link("images", dataset, run, { vs: rival.key }) }, rival.label), h("small.line", ROLES[gap.role] + rival.summary)],
      percent(gap.against_accuracy), gap.role === "answers_only" ? DASH : [h("b", signed(gap.delta)), ` ${gapInterval(gap)}`, !gap.clear && h("small.line", "may be chance")], count(gap.n),
    ];
  };
  return (gaps.length > 1 || gaps.some(isControl)) && card(`What ${run.label} is set against`,
    table("Baselines and controls", ["Against", "#Its accuracy", "#Gap, with 95% interval", "#Images"], gaps.map(row)),
    note("As in the table ", h("a", { href: href("tables", { name: "methods" }) }, "methods"), ". No interval is corrected for the number of methods."));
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
  const rows = runs.map((run) => {
    const gap = mainGap(run);
    return {
      ...gap, name: name(run), text: signed(gap.delta), target: link("overview", dataset, run),
      about: `${runName(run)}: ${signed(gap.delta)} ${gapInterval(gap)} against ${runByNumber(dataset, gap.rival).label}. ${run.summary}`,
    };
  });
  return card("Each method against zero-shot", gapChart("Each method against zero-shot", rows),
    note("Against the best raw zero-shot, or zero-shot fitted alike, on the images that both have. Lines are 95% intervals, and a hollow dot may be chance."));
}

function costCard(dataset, standings, name, height) {
  const priced = standings.every((row) => row.dollars != null) && standings.some((row) => row.dollars > 0);
  const [field, title] = priced ? ["dollars", "US dollars for 1,000 images"] : ["requests", "Requests for each image"];
  const points = standings.filter((row) => row[field] != null).map(({ run, accuracy, ci_low, ci_high, [field]: cost }) => ({
    cost, accuracy, ci_low, ci_high, name: name(run), colour: runColour(run), target: link("classes", dataset, run),
    about: `${runName(run)}: ${percent(accuracy)}. ${title}: ${fixed(cost, 2)}. ${run.summary}`,
  }));
  return card("Accuracy against cost", legend([["direct", "Names the class"], ["tree", "Asks questions"]]),
    points.length ? costChart(points, title, height) : empty("No run records its requests."),
    note("Lines are 95% intervals. Point at a dot for its name."));
}

function leaderboard(study, dataset, standings) {
  const interval = (row) => h("span.track", { style: `color:${runColour(row.run)}`, "aria-hidden": "true" },
    h("i.range", { style: `left:${row.ci_low}%;right:${100 - row.ci_high}%` }), h("i.dot", { style: `left:${row.accuracy}%` }));
  const rows = standings.map((row) => [
    row.full ? count(row.rank) : "partial", row.run.model_label,
    [h("a", { href: link(row.run.follows_tree ? "tree" : "images", dataset, row.run) }, row.run.label), h("small.line", row.run.summary)],
    h("b", percent(row.accuracy)), interval(row), `${fixed(row.ci_low)}–${fixed(row.ci_high)}`,
    percent(row.unresolved), fixed(row.requests), count(row.n),
  ]);
  const headings = ["#Rank", "Model", "Condition", "#Accuracy", "0 to 100%", "#95% interval", "#Unresolved", "#Requests", "#Images"];
  return [table("Leaderboard", headings, rows), note(
    `Wilson intervals, at T = ${study.temperature}. Requests are for each image.`,
    study.repeats > 1 && " Accuracies and gaps on this page average the repeats. The other views show the first.")];
}
