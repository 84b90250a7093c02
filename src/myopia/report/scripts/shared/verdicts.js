// The words for the rows of the table `verdicts`. Nothing here decides anything.

const verdictOn = (dataset, role, run) => dataset.gaps.find((gap) => gap.role === role && gap.run === run.run);
const beatsGuessing = (dataset, run) => verdictOn(dataset, "guessing", run)?.verdict === "ahead";
const isClear = (gap) => gap.verdict === "ahead" || gap.verdict === "behind";

/** The same row, as the rival sees it. */
const turned = (gap) => ({
  ...gap, run: gap.rival, rival: gap.run, accuracy: gap.against_accuracy, against_accuracy: gap.accuracy, wins: gap.losses, losses: gap.wins,
  verdict: { ahead: "behind", behind: "ahead" }[gap.verdict] ?? gap.verdict, ...(gap.n && { delta: -gap.delta, ci_low: -gap.ci_high, ci_high: -gap.ci_low }),
});

function lead(gap) {
  if (!gap.n) return { ahead: "ahead of", behind: "behind", untested: "not comparable with" }[gap.verdict];
  const points = fixed(Math.abs(gap.delta));
  return Number(points) === 0 ? "level with" : [h("b", `${points} points ${gap.delta < 0 ? "behind" : "ahead"}`), gap.delta < 0 ? "" : " of"];
}

/** The interval is given in the direction of `lead`. */
function certainty(gap) {
  if (!gap.n) return `They cannot be paired by image, ${isClear(gap) ? "but their intervals do not overlap" : "and their intervals overlap"}.`;
  const [low, high] = gap.delta < 0 ? [-gap.ci_high, -gap.ci_low] : [gap.ci_low, gap.ci_high];
  const interval = `95% interval: ${fixed(low).replace("-", "−")} to ${fixed(high)} points`;
  if (isClear(gap)) return `That is more than luck (${interval}).`;
  if (Number(fixed(Math.abs(gap.delta))) === 0) return `Either may be better (${interval}).`;
  return `That may be luck (${interval}${low > 0 ? `, but p = ${fixed(gap.p_holm, 3)} once the number of comparisons is allowed for` : ""}).`;
}

const hedge = (gap) => !isClear(gap) && h("small.line", gap.n ? "may be luck" : "untested");
const gapCell = (gap) => [gap.n ? [h("b", signed(gap.delta)), ` ${gapInterval(gap)}`] : DASH, hedge(gap)];
const CORRECTED = "“May be luck” allows for the number of comparisons, and the intervals do not.";

/** With repeats, a count of wins is of means over them, which the images of one repeat would not add up to. */
const winsLink = (study, target, text) => (study.repeats > 1 ? text : h("a", { href: target }, text));
const alone = (study, name) => (study.repeats > 1 ? `#${name} more often right` : `#Only ${name} right`);

/** Scores carry the image whatever is asked, so a fitted method must beat irrelevant questions, and a key random keys. */
function againstControl(dataset, run, subject = "It") {
  if (run.random) {
    const { beaten, mean, low, high } = run.random;
    return [
      subject, ` beats ${beaten === 100 ? "all" : `${percent(beaten)} of`} the keys drawn at random from the same traits. `,
      `They get ${percent(mean)} on average, and nine in ten get ${fixed(low)} to ${percent(high)}. `,
      verdictOn(dataset, "random_keys", run).verdict === "ahead" ? "So the choice of key matters." : "So choosing is not shown to beat picking a key at random.",
    ];
  }
  const gap = verdictOn(dataset, "irrelevant", run);
  if (!gap) return [subject, " was run without its control, so nothing here shows that what the questions ask matters."];
  return [
    subject, " is ", lead(gap), ` the same method with irrelevant questions (${percent(gap.against_accuracy)}). `, certainty(gap),
    gap.verdict === "ahead" ? " So what it asks matters." : " So nothing here shows that what it asks matters.",
  ];
}

function usualError(run, node) {
  if (!node.usual_count || isGrown(run)) return null;
  const what = node.usual_answer == null ? "the reply matches no answer" : ["the model says ", quoted(node.usual_answer)];
  return ["Most often ", what, " where ", quoted(node.usual_expected), ` is right (${node.usual_count > 1 ? `${count(node.usual_count)}\u00a0times` : "once"}).`];
}

const answers = (points) => h("dl.card.points", points.filter(Boolean).map(([question, text]) => h("div", h("dt", question), h("dd", text))));
const doubts = (texts) => [...new Set(texts)].map((text) => h("p.notice.doubt", h("b", "Doubtful. "), text));
