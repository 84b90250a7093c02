// The photos of one run outside a study, the least sure first, each with its path.

const STATUSES = {
  unreadable: ["Unreadable", "The file could not be read."],
  no_answer: ["No answer", "The model's replies led to no class."],
  blank: ["Blank", "The picture is nearly uniform, so its class is only a guess."],
  unlike: ["Unlike the fit", "It is unlike the images that the classifier was fitted on, so its class is only a guess."],
  no_lead: ["No lead", "An answer fits none of its couplet's leads, so its class is only a guess."],
  ok: ["Classified", ""],
};
const MOST_STEPS_LISTED = 10;

async function photosView(context) {
  const scene = await loadComparison(context), { study, dataset, params, run, data } = scene;
  const total = h("h2", { "aria-live": "polite" }), results = h("div");

  function list(params) {
    const matching = matchingImages(scene, params), [shown, pager] = paged(matching, IMAGES_ON_A_PAGE, params);
    total.textContent = `${counted(matching.length, "photo")}, the least sure first`;
    results.replaceChildren(h("div.large",
      h("div.chips", { "data-shows": "listing" }, activeFilters({ ...scene, params: { ...params, predicted: null } })), linkConsent(shown),
      matching.length ? h("ol.photos", shown.map((image) => photoRow(scene, params, image, data.cases.get(image.number)))) : empty("No photo passes these filters."),
      credits(shown), pager));
  }

  list(params);
  const statuses = Object.entries(study.statuses).map(([status, number]) => [status, `${STATUSES[status][0]} (${count(number)})`]);
  const predicted = study.predicted.map(([label, number]) => [label, `${className(dataset, label)} (${count(number)})`]);
  return h("div.page",
    runFinding(study, dataset, run),
    h("div.heading", { id: "listing" }, total, toolbar(
      filterMenu("status", "Status", [["", "All"], ...statuses], params),
      filterMenu("predicted", "Predicted", [["", "All"], ...predicted], params),
      study.labelled && [trueClassMenu(dataset, params), filterMenu("outcome", "Outcome", [["", "All"], ["right", "Right"], ["wrong", "Not right"]], params)],
      imageSearch("Search classes and files", params, list))),
    dataset.held < dataset.images && note(`This file holds the ${count(dataset.held)} least sure of the ${count(dataset.images)} photos. Its counts cover them all.`),
    results);
}

function runFinding(study, dataset, run) {
  const own = standingOf(dataset, run), flagged = Object.entries(study.statuses).filter(([status]) => status !== "ok");
  const classified = study.predicted.reduce((sum, [label, number]) => sum + (label === NO_PREDICTION ? 0 : number), 0);
  const toCheck = dataset.images - (study.statuses.ok ?? 0);
  const status = ([name, number]) => h("a", { href: href("images", { status: name }) }, `${count(number)} ${STATUSES[name][0].toLowerCase()}`);
  return h("section.finding",
    h("h1", study.labelled ? `${percent(own.accuracy)} of ${counted(own.n, "photo")} are right` : `${count(classified)} of ${counted(dataset.images, "photo")} have a class`),
    study.labelled && h("p.lead", `The 95% interval is ${fixed(own.ci_low)} to ${fixed(own.ci_high)}, and always naming the commonest class gets ${percent(own.majority)}.`),
    toCheck > 0 && h("p.lead", h("b", `${count(toCheck)} ${toCheck === 1 ? "needs" : "need"} a look`), ": ", listed(flagged.map(status)), "."),
    note(h("b", `${run.model_label} · ${run.plain}`), `. ${run.summary}`));
}

function photoRow({ dataset, run }, params, image, found) {
  const step = (each) => h(`li.${isGrown(run) && each.verdict === "right" ? "astray" : VERDICTS[each.verdict][0]}`, h("span", each.question), " ",
    h("span.answer", each.detail?.rule ? `${each.detail.rule}: ${each.detail.holds ? "yes" : "no"}` : each.detail?.said ? `${each.detail.said} (no lead)` : each.answer ?? "no answer"), each.verdict === "wrong" && h("small.losing", " lost here"));
  const more = found.steps.length - MOST_STEPS_LISTED;
  return h("li", h("a.card.photo", { href: link("image", dataset, run, { ...params, page: null, image: image.image_id }) },
    picture(image),
    h("div.stack.close",
      h("p.verdict", image.status !== "unreadable" && predictionTag(dataset, image, found.prediction), statusTag(image),
        found.confidence != null && h("small", `confidence ${fixed(found.confidence, 2)}`),
        isLabelled(image) && found.prediction !== image.label && h("small", "true class: ", h("b", className(dataset, image.label)))),
      h("small.file", image.image_id), image.marks.map((mark) => h("small.losing", mark)),
      found.steps.length ? h("ol.trail", found.steps.slice(0, MOST_STEPS_LISTED).map(step), more > 0 && h("li", `and ${counted(more, "more question")}`))
        : found.detail?.likeliest && h("small", "Likeliest: ", found.detail.likeliest.map(({ label }) => className(dataset, label)).join(", then ")))));
}

const statusTag = ({ status }) => status && status !== "ok" && h("span.tag.wrong.status", { title: STATUSES[status][1] }, STATUSES[status][0]);

function aboutRunView({ study }) {
  const { limits } = study;
  return h("div.page", h("h1", "About this report"), h("p.lead", `${study.name}, built by myopia ${study.version}.`), marksCard(study),
    card("What the statuses mean", glossary(Object.values(STATUSES).filter(([, summary]) => summary).map(([label, summary]) => ({ label, summary })))),
    card("What this file holds", h("ul.prose", [
      "Photos with a status come first, then the rest by confidence. Without a confidence, the order is by the model's own probability of its answers.",
      `It lists the ${count(limits.images)} least sure photos, and holds small copies of ${limits.pictures ? `the first ${count(limits.pictures)}` : "none, since they are private"}. The others are links, which work where their files are.`,
    ].map((text) => h("li", text)))));
}
