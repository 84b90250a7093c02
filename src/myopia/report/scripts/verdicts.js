// The words for a gap between two runs, which every view uses alike.

/** The gap from one run to another, if the file has it. */
function duel(dataset, run, rival) {
  const between = (a, b) => dataset.duels.find((gap) => gap.run === a.run && gap.rival === b.run);
  const reverse = between(rival, run);
  return between(run, rival) ?? (reverse && {
    ...reverse, accuracy: reverse.against_accuracy, against_accuracy: reverse.accuracy,
    delta: -reverse.delta, ci_low: -reverse.ci_high, ci_high: -reverse.ci_low, only: reverse.rival_only, rival_only: reverse.only,
  });
}

const isAhead = (gap) => Boolean(gap?.clear) && gap.delta > 0;

function lead(gap) {
  if (!gap?.n) return "not run on any of the same images as";
  const points = fixed(Math.abs(gap.delta));
  return Number(points) === 0 ? "level with" : [h("b", `${points} points ${gap.delta < 0 ? "behind" : "ahead"}`), gap.delta < 0 ? "" : " of"];
}

/** The interval is given in the direction of `lead`. */
function certainty(gap) {
  if (!gap?.n) return null;
  const [low, high] = gap.delta < 0 ? [-gap.ci_high, -gap.ci_low] : [gap.ci_low, gap.ci_high];
  const interval = `95% interval: ${fixed(low).replace("-", "−")} to ${fixed(high)} points`;
  if (gap.clear) return `That is more than luck (${interval}).`;
  if (Number(fixed(Math.abs(gap.delta))) === 0) return `Either may be better (${interval}).`;
  return low > 0 ? `That may be luck, since few images tell them apart (${interval}, but p = ${fixed(gap.p, 3)}).` : `That may be luck (${interval}).`;
}

/** Scores carry the image whatever is asked, so a fitted method must beat irrelevant questions, and a key random keys. */
function againstControl(run, subject = "It") {
  if (run.random) {
    const { beaten, mean, low, high } = run.random;
    return [
      subject, ` beats ${beaten === 100 ? "all" : `${percent(beaten)} of`} the keys drawn at random from the same traits. `,
      `They get ${percent(mean)} on average, and nine in ten get ${fixed(low)} to ${percent(high)}. `,
      beaten >= 95 ? "So the choice of key matters." : "So choosing is not shown to beat picking a key at random.",
    ];
  }
  const gap = run.gaps.find((each) => each.role === "irrelevant");
  if (!gap) return [subject, " was run without its control, so nothing here shows that what the questions ask matters."];
  return [
    subject, " is ", lead(gap), ` the same method with irrelevant questions (${percent(gap.against_accuracy)}). `, certainty(gap),
    isAhead(gap) ? " So what it asks matters." : " So nothing here shows that what it asks matters.",
  ];
}

function usualError(run, node) {
  if (!node.usual_count || isGrown(run)) return null;
  const what = node.usual_answer == null ? "the reply matches no answer" : ["the model says ", quoted(node.usual_answer)];
  return ["Most often ", what, " where ", quoted(node.usual_expected), ` is right (${node.usual_count > 1 ? `${count(node.usual_count)}\u00a0times` : "once"}).`];
}

const answers = (points) => h("dl.card.points", points.filter(Boolean).map(([question, text]) => h("div", h("dt", question), h("dd", text))));
const doubts = (texts) => [...new Set(texts)].map((text) => h("p.notice.doubt", h("b", "Doubtful. "), text));
