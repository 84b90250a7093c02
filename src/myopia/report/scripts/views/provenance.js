// Where the results came from, and what this file leaves out.

function settingText(value) {
  if (Array.isArray(value)) return value.map(settingText).join(", ") || "none";
  if (value?.constructor !== Object) return String(value);
  const inner = (each) => (each && typeof each === "object" ? `(${settingText(each)})` : String(each));
  return Object.entries(value).filter(([, each]) => each != null).map(([name, each]) => `${name}: ${inner(each)}`).join(", ") || "none";
}

const settingList = (pairs) => h("dl.settings", pairs.map(([name, value]) => [h("dt", name), h("dd", settingText(value))]));

async function provenanceView({ study }) {
  const { settings, models, datasets } = await part("provenance");
  return h("div.page",
    h("h1", "Provenance"), h("p.lead", `The study ${study.name}, built by myopia ${study.version}.`),
    marksCard(study),
    h("div.columns",
      card("Settings", settingList(Object.entries(settings)), Object.entries(models).map(([name, model]) => [h("h3", name), settingList(Object.entries(model))])),
      limitsCard(study)),
    h(`div${datasets.some(({ runs }) => runs.length) ? ".stack" : ".columns"}`, datasets.map(sourcesCard)));
}

function marksCard({ marks }) {
  const kind = ({ kind, meaning, texts }) => [h("h3", sentenceCase(kind), " ", h("small", meaning)), h("ul.prose.marks", texts.map((text) => h("li", text)))];
  return card("Warnings", marks.length ? marks.map(kind) : note("No input or run has a warning."));
}

function limitsCard({ limits, temperature }) {
  return card("What this file holds", h("ul.prose", [
    `The tree, image and class views show the images of the first repeat at T = ${temperature}. The tables cover the rest.`,
    `Statistics cover every image. Replies and pictures are held for at most ${count(limits.images)} images of a dataset, ` +
      `and for fewer where the replies would pass ${limits.characters / 1e6} million characters.`,
    `Thumbnails are shrunk to fit ${limits.thumbnails / 1e6} MB in all, so they are not what the model saw. MSCOCO and private images are only linked.`,
    `A reply is cut at ${count(limits.reply)} characters, a question keeps its ${limits.probabilities} likeliest answers, ` +
      `and a confusion matrix its ${count(limits.confusions)} largest cells.`,
  ].map((text) => h("li", text))));
}

function sourcesCard({ title, images, dead, sources, runs }) {
  const folded = (summary, build) => h("details", { ontoggle: ({ target }) => target.children.length === 1 && target.append(build()) }, h("summary", summary));
  const source = ({ role, source, revision, synthetic, synthetic_predictions, missing = [], files, checksums }) => [
    h("h3", role, synthetic && h("span.tag.wrong", "SYNTHETIC"), synthetic_predictions && h("span.tag.wrong", "SYNTHETIC predictions")),
    synthetic_predictions && note("Its images, trees and prompts are real."),
    settingList([["source", source], ["revision", revision], ["missing", missing.join(", ")]].filter(([, value]) => value)),
    files > 0 && folded(`Checksums of ${checksums.length < files ? `${checksums.length} of ` : ""}${counted(files, "file")}`,
      () => table(`${title} checksums`, ["File", "SHA-256"], checksums.map(([path, sum]) => [path, h("code", sum)]))),
  ];
  const run = (each) => [each.model, [each.condition, each.variant].join(" "), count(each.records), settingText(each.served), each.settings.map((set) => h("div", settingText(set)))];
  return card(title, note(counted(images, "image"), dead > 0 && `, of which ${count(dead)} are gone`, "."), sources.map(source),
    runs.length > 0 && folded(`Settings and served models of ${counted(runs.length, "run")}`,
      () => table(`${title} runs`, ["Model", "Condition", "#Records", "Served by", "Requested settings"], runs.map(run))));
}
