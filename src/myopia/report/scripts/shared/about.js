// What a reader must know of the runs in a view: what their names mean, and what limits them.

const SYNTHETIC = "SYNTHETIC: not a finding";
const notice = (...text) => h("p.notice", { role: "status" }, text);

/** Says so wherever the view shows something other than what the URL names. `unfit` says what a run that it cannot show lacks. */
function substitutions({ dataset, params }, run, unfit, other) {
  const named = (key, reason) => {
    const known = dataset.runs.find((each) => each.key === key);
    return known ? `${shortName(dataset, known)} ${reason}.` : `${dataset.title} has no run “${key}”.`;
  };
  return [
    params.dataset && params.dataset !== dataset.name && notice(`This study has no dataset “${params.dataset}”. ${dataset.title} is shown instead.`),
    params.run && params.run !== run.key && notice(`${named(params.run, unfit)} ${shortName(dataset, run)} is shown instead.`),
    other && params.vs && ![other.key, run.key].includes(params.vs) &&
      notice(`${named(params.vs, "is not one of its baselines or controls")} The comparison is with ${shortName(dataset, other)} instead.`),
  ];
}

function cautions(dataset, run) {
  const standing = standingOf(dataset, run);
  return [
    run.synthetic && SYNTHETIC,
    isPartial(dataset, run) && `Partial run: only ${counted(standing.n, "image")}`,
    standing?.unresolved > 50 && `Mostly unanswered: ${percent(standing.unresolved, 0)} of the images got no class`,
  ].filter(Boolean).map((text) => h("span.tag.wrong", text));
}

function aboutRuns(context, run, { unfit, other, more }) {
  const { dataset } = context;
  const line = (each) => {
    const standing = standingOf(dataset, each);
    return note(h("b", each.model === run.model ? each.label : runName(each)), `: ${each.summary}`,
      standing?.whole && ` Run on ${counted(standing.n, "image")}.`, cautions(dataset, each));
  };
  return h("div.about", substitutions(context, run, unfit, other), line(run), other && line(other), more,
    context.study.repeats > 1 && notice(`Images and their counts here are of the first of ${context.study.repeats} repeats. Accuracies of runs and classes are the means over all, as in the tables.`),
    run.strayed > 0 && notice(`${counted(run.strayed, "walk")} of this run asked a question that this tree does not have at that point. The run probably used an older order of the tree, which the manual's page on the paper explains. `,
      "The tree shows such a walk as lost there, while the accuracy goes by the prediction that was stored, so the two differ."),
    run.pathless > 0 && notice(`${counted(run.pathless, "image")} of this run ${run.pathless > 1 ? "have" : "has"} no recorded path. The accuracy counts them, and the tree cannot.`),
    doubts([...run.doubts, ...(other?.doubts ?? [])]));
}

/** The entries whose label is one of the texts, or its end after a model's name, apart from a tree in brackets. */
function namedIn(entries, texts) {
  const names = new Set([...new Set(texts)].flatMap((text) => text.replace(/ \([^()]*\)$/, "").split(", ").concat(text)));
  return entries.filter(({ label }) => names.has(label));
}

const glossary = (entries) => entries.length > 0 && h("dl.glossary", entries.map(({ label, summary }) => [h("dt", label), h("dd", summary)]));
