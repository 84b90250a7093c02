// Two models on the same images: each at its best, and method by method.

/** Each model's best row of the leaderboard, the best first. */
const modelsOf = (dataset) => [...Map.groupBy(ranked(dataset), (row) => row.run.model).values()].map(([best]) => best);

function bestModels(dataset, [first, second] = modelsOf(dataset)) {
  const gap = duel(dataset, first.run, second.run);
  return [
    "Each with its best method, ", methodLink(dataset, first.run), ` (${percent(first.accuracy)}) is `, lead(gap), " ", methodLink(dataset, second.run),
    ` (${percent(second.accuracy)})${onShared(gap, first, second)}. `, certainty(gap),
  ];
}

function compareView(context) {
  const { dataset, params } = context, models = modelsOf(dataset);
  if (models.length < 2) return h("div.page", toolbar(datasetMenu(context)), h("h1", "Models"), empty(`${dataset.title} was not run with two models.`));
  const first = models.find((row) => row.run.model === params.first) ?? models[0], others = models.filter((row) => row !== first);
  const second = others.find((row) => row.run.model === params.second) ?? others[0];
  const [a, b] = [first.run.model_label, second.run.model_label];
  const options = (rows) => rows.map(({ run }) => [run.model, run.model_label]);
  const rows = ranked(dataset).filter(({ run }) => run.model === first.run.model).flatMap(({ run }) => {
    const rival = dataset.runs.find((each) => each.model === second.run.model && each.condition === run.condition && each.variant === run.variant);
    const gap = rival && duel(dataset, run, rival);
    const images = (outcome, number) => h("a", { href: link("images", dataset, run, { vs: rival.key, outcome }) }, count(number));
    return gap?.n ? [[
      [run.plain, cautions(dataset, run), cautions(dataset, rival)], percent(gap.accuracy), percent(gap.against_accuracy), gapCell(gap),
      images("only", gap.only), images("other_only", gap.rival_only), count(gap.n),
    ]] : [];
  });
  return h("div.page",
    toolbar(datasetMenu(context), filterMenu("first", "Model", options(models), { first: first.run.model }), filterMenu("second", "Against", options(others), { second: second.run.model })),
    h("section.finding", h("h1", `${a} against ${b}, on ${dataset.title}`),
      h("p.lead", bestModels(dataset, [first, second]), " ", h("a.onward", { href: link("images", dataset, first.run, { vs: second.run.key, outcome: "differ" }) }, "See where they disagree →")),
      doubts([...first.run.doubts, ...second.run.doubts])),
    card("Method by method", rows.length ? [
      table("Models by method", ["Method", `#${a}`, `#${b}`, "#Gap, with 95% interval", `#Only ${a} right`, `#Only ${b} right`, "#Images"], rows),
      note("On the images that both saw. A gap is in points. No interval allows for the number of comparisons."),
    ] : empty("The two were not run with any of the same methods.")));
}
