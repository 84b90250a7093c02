// Images. An embedded one always shows. A linked one is requested only after the reader has asked.

const SHARP_BELOW = 64; // pixels: smaller images are enlarged without smoothing
let linksAllowed = false;

function picture(image) {
  const source = image.thumbnail ? `data:image/webp;base64,${image.thumbnail}` : linksAllowed && image.link;
  const absent = (why) => h("span.picture.absent", why);
  if (!source) return absent(image.link ? "linked" : "no picture");
  return h("img.picture", {
    alt: `Image ${image.image_id}`, loading: image.thumbnail ? null : "lazy", src: source, draggable: "false",
    onload: ({ target }) => target.classList.toggle("sharp", target.naturalWidth < SHARP_BELOW),
    onerror: ({ target }) => target.replaceWith(absent("unavailable")),
  });
}

function linkConsent(images) {
  const links = images.map((image) => image.link).filter(Boolean);
  if (linksAllowed || !links.length) return null;
  const hosts = [...new Set(links.map((address) => address.split("/")[2].split("@").pop() || "this computer"))];
  const allow = () => {
    linksAllowed = true;
    dispatchEvent(new HashChangeEvent("hashchange"));
  };
  return h("p.consent", `${links.length > 1 ? "These images are" : "This image is"} not in this file. `,
    h("button", { id: "load-links", onclick: allow }, `Load from ${hosts.length > 2 ? "their hosts" : hosts.join(" and ")}`));
}

/** `describe(image)` gives the tile's {target, caption}. */
function gallery(images, describe) {
  return [linkConsent(images), h("ul.gallery", images.map((image) => {
    const { target, caption } = describe(image);
    return h("li", h("a.tile", { href: target, title: image.image_id }, picture(image), caption));
  })), credits(images)];
}

function predictionTag(dataset, image, prediction) {
  if (prediction == null) return h("span.tag", DASH);
  if (!isLabelled(image)) return h("span.tag.prediction", className(dataset, prediction));
  const [kind, sign] = prediction === image.label ? ["right", "✓"] : prediction === NO_PREDICTION ? ["unresolved", "?"] : ["wrong", "✗"];
  const name = className(dataset, prediction);
  return h(`span.tag.prediction.${kind}`, `${sign} ${name}`);
}

const LICENCE = "https://creativecommons.org/licenses/by/2.0/";

/** What the licence of some photos asks for wherever they are shown. */
function credits(images) {
  const outside = (href, text) => h("a", { href, target: "_blank", rel: "noreferrer" }, text);
  const credited = [...new Set(images)].filter((image) => image?.credit);
  return credited.length > 0 && h("p.note.credits", credited.length > 1 ? "Photos by " : "Photo by ",
    listed(credited.map(({ credit: [name, source] }) => outside(source, name))), ", under ", outside(LICENCE, "CC BY 2.0"), ", reduced.");
}

/** For views that pick their pictures as the reader scrolls. */
const everyCredit = (images, open) => images.some((image) => image.credit) && h("details.credits", { open }, h("summary", "The photos are under CC BY 2.0. Who took them"), credits(images));

function sampleNote({ study, dataset }) {
  return dataset.held < dataset.images && note(
    `This file holds ${count(dataset.held)} of the ${count(dataset.images)} images, ${study.one_run ? "the least sure" : "a sample balanced over the classes"}. `,
    "Statistics cover them all. ", h("a", { href: href("provenance") }, "Limits"));
}
