// One method: how it does against zero-shot and its controls, and the questions that lose its images.

const ROLES = {
  fitted: "Zero-shot with the same fitting. ", raw: "The best zero-shot that is not fitted. ", zero_shot: "The zero-shot of the paper's tables. ", irrelevant: "", answers_only: "",
};

function methodView(context) {
  const { dataset, params } = context;
  const runs = dataset.runs.filter((run) => standingOf(dataset, run));
  const run = chooseRun(dataset, runs, params.run);
  if (!run) return h("div.page", toolbar(datasetMenu(context)), h("h1", "Method"), empty("No run of this dataset predicts a class."));
  const onward = (view, text, filter) => h("a.button", { href: link(view, dataset, run, filter) }, text);
  return h("div.page",
    toolbar(datasetMenu(context), runMenus(dataset, runs, run)),
    substitutions(context, run, "is a probe, which predicts no class"),
    finding(context, run),
    h("div.chips", isKey(run) && onward("key", "Its key"), run.follows_tree && onward("tree", "Its tree"),
      onward("images", "Its mistakes", { outcome: "wrong" }), onward("classes", "Class by class")),
    rivalsCard(dataset, run),
    run.kind === "walk" && run.follows_tree && costlyNodes(dataset, run));
}

function finding(context, run) {
  const { study, dataset } = context, own = standingOf(dataset, run);
  const gap = mainGap(run), rival = gap && runByNumber(dataset, gap.rival);
  const images = (outcome, number) => winsLink(study, link("images", dataset, run, { outcome, vs: rival.key }), counted(number, "image"));
  const points = [
    !run.control && ["Better than guessing?", `${beatsGuessing(dataset, run) ? "Yes" : "Not clearly"}. Always naming the commonest class gets ${percent(own.majority)}.`],
    gap && [run.uses_questions ? "Better than naming the class?" : run.own_function ? "Better than zero-shot?" : "Better than other zero-shot?", [
      "It is ", lead(gap), " ", methodLink(dataset, rival), ` (${percent(gap.against_accuracy)})${onShared(gap, own, standingOf(dataset, rival))}. `, certainty(gap),
      study.repeats > 1 ? " It is more often right on " : " It alone is right on ", images("only", gap.wins), ", and the other on ", images("other_only", gap.losses), ".",
      run.fitted && !rival.fitted && " It is fitted to this dataset, and the other is not.",
    ]],
    run.fitted && run.uses_questions && !run.control && ["Better than its control?", againstControl(dataset, run)],
  ];
  return h("section.finding",
    h("h1", `On ${dataset.title}, ${called(dataset, run)} gets ${percent(own.accuracy)} right`),
    h("p.lead", `${run.summary} That is ${run.model_label} on ${counted(own.n, "image")}${inGroups(dataset).replace(/,$/, "")} (95% interval: ${fixed(own.ci_low)} to ${fixed(own.ci_high)}).`, cautions(dataset, run)),
    doubts(run.doubts),
    answers(points));
}

function rivalsCard(dataset, run) {
  const row = (gap) => {
    const rival = runByNumber(dataset, gap.rival);
    return [
      [h("a", { href: link("method", dataset, rival) }, rival.plain), h("small.line", ROLES[gap.role] + rival.summary)],
      percent(gap.against_accuracy), gapCell(gap), h("a", { href: link("images", dataset, run, { vs: rival.key }) }, count(gap.n)),
    ];
  };
  return run.gaps.length > 1 && card("What it is set against",
    table("Baselines and controls", ["Against", "#Its accuracy", "#Gap, with 95% interval", "#Images"], run.gaps.map(row)),
    note("A gap is in points, and above zero where this method is ahead. ", CORRECTED));
}

function costlyNodes(dataset, run) {
  const tile = (node) => h("li", h("a.card.costly", { href: link("tree", dataset, run, { node: node.node }) },
    h("p.loss", h("b", count(node.lost)), ` of ${counted(node.reached, "image")} lost`, belowChance(node)),
    h("span.meter", h("i", { style: `width:${node.share_of_losses}%` })),
    h("h3", node.question),
    h("p", `That is ${percent(node.share_of_losses, 0)} of the losses at questions. `, usualError(run, node), node.places !== node.node && `It sums the ${node.places.split("\n").length} places where its trees ask this.`),
    h("span.onward", "See it in the tree →")));
  return h("section.stack.close", h("h2", "The questions that lose the most images"),
    run.worst.length ? h("ol.worst", run.worst.map(tile)) : empty("No question lost an image."));
}

const belowChance = (node) => node?.below_chance && h("span.tag.wrong.below", { title: "Guessing would do as badly with p < 0.05" }, "below chance");
