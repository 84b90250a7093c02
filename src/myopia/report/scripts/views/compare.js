// Two models on the same images, method by method, as the table `comparisons` has them.

/** The rows of each pair of models, in both directions. The pair that shares the most methods comes first, and then the best. */
function modelPairs(dataset) {
  const sides = (gap) => ({ gap, run: runByNumber(dataset, gap.run), rival: runByNumber(dataset, gap.rival) });
  const gaps = dataset.gaps.filter(({ role }) => role === "models" || role === "compare");
  const rows = [...gaps, ...gaps.map(turned)].map(sides)
    .filter(({ run, rival }) => run.model !== rival.model && run.condition === rival.condition && run.tree === rival.tree);
  const place = (model) => dataset.standings.findIndex((row) => row.model === model);
  const places = ([{ run, rival }]) => place(run.model) + place(rival.model);
  return [...Map.groupBy(rows, ({ run, rival }) => `${run.model}\n${rival.model}`).values()].sort((a, b) => b.length - a.length || places(a) - places(b));
}

function compareView(context) {
  const { study, dataset, params } = context, pairs = modelPairs(dataset);
  if (!pairs.length) return h("div.page", toolbar(datasetMenu(context)), h("h1", "Models"), empty(`No two models ran the same method on ${dataset.title}.`));
  const preferring = (choices, side, model) => choices.find(([row]) => row[side].model === model) ?? choices[0];
  const [{ run: first }] = preferring(pairs, "run", params.first), others = pairs.filter(([{ run }]) => run.model === first.model);
  const rows = preferring(others, "rival", params.second), [{ rival: second }] = rows;
  const [a, b] = [first.model_label, second.model_label];
  const options = (choices, side) => [...new Map(choices.map(([row]) => [row[side].model, row[side].model_label]))];
  const methods = (verdict) => count(rows.filter(({ gap }) => gap.verdict === verdict).length);
  const line = ({ gap, run, rival }) => {
    const images = (outcome, number) => winsLink(study, link("images", dataset, run, { vs: rival.key, outcome }), count(number));
    return [run.plain, percent(gap.accuracy), percent(gap.against_accuracy), gapCell(gap), images("only", gap.wins), images("other_only", gap.losses), count(gap.n)];
  };
  return h("div.page",
    toolbar(datasetMenu(context), filterMenu("first", "Model", options(pairs, "run"), { first: first.model }), filterMenu("second", "Against", options(others, "rival"), { second: second.model })),
    h("section.finding", h("h1", `${a} against ${b}, on ${dataset.title}`),
      h("p.lead", `Both ran ${counted(rows.length, "method")}. ${a} is clearly ahead in ${methods("ahead")}, and clearly behind in ${methods("behind")}.`,
        (first.synthetic || second.synthetic) && h("span.tag.wrong", SYNTHETIC)),
      doubts(rows.flatMap(({ run, rival }) => [...run.doubts, ...rival.doubts]))),
    card("Method by method",
      table("Models by method", ["Method", `#${a}`, `#${b}`, "#Gap, with 95% interval", alone(study, a), alone(study, b), "#Images"], rows.map(line)),
      note("On the images that both saw. A gap is in points. ", CORRECTED, study.repeats > 1 && ` Every figure is over all ${study.repeats} repeats.`)));
}
