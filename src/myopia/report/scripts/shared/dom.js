// Building elements. A string always becomes a text node: nothing in the report parses markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children.flat(Infinity)) if (child != null && child !== false) element.append(child);
  return element;
}

/** h("a.button", {href}, "text"). The attributes may be left out. */
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  const element = filled(document.createElement(tag), attributes, children);
  element.classList.add(...classes);
  return element;
}

function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const DASH = "–";
const wholeNumbers = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const count = (value) => (value == null ? DASH : wholeNumbers.format(value));
const counted = (value, one, many = `${one}s`) => `${count(value)} ${value === 1 ? one : many}`;
const percent = (value, digits = 1) => (value == null ? DASH : `${fixed(value, digits)}%`);
const signed = (value) => (value == null ? DASH : (value > 1e-9 ? "+" : value < -1e-9 ? "−" : "") + fixed(Math.abs(value)));
const gapInterval = (gap) => `[${signed(gap.ci_low)}, ${signed(gap.ci_high)}]`;
const quoted = (text) => h("q", text);
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** An exact half goes to the even digit, as in the tables. */
function fixed(value, digits = 1) {
  if (value == null) return DASH;
  const isHalf = Math.abs(value * 2 ** (digits + 1)) % 2 === 1;
  return (isHalf ? (2 * Math.round((value * 10 ** digits) / 2)) / 10 ** digits : value).toFixed(digits);
}

const note = (...text) => h("p.note", text);
const empty = (...text) => h("p.empty", text);
const card = (title, ...content) => h("section.card", h("h2", title), content);
const warnings = (marks) => marks.length > 0 && h("div.warnings", marks.map((mark) => h("p", mark)));

/** A heading that starts with "#" is that of a column of numbers. */
function table(label, headings, rows) {
  const kinds = headings.map((heading) => (heading.startsWith("#") ? ".number" : ""));
  return scroller(label, h("table",
    h("thead", h("tr", headings.map((text, i) => h(`th${kinds[i]}`, { scope: "col" }, text.replace(/^#/, ""))))),
    h("tbody", rows.map((cells) => h("tr", cells.map((cell, i) => h(`td${kinds[i]}`, cell)))))));
}

const scroller = (label, content) => h("div.scroller", { role: "region", "aria-label": label, tabindex: 0 }, content);

function facts(pairs) {
  return h("dl.facts", pairs.filter(Boolean).map(([term, value]) => h("div", h("dt", term), h("dd", value))));
}

function legend(entries) {
  return h("ul.legend", entries.map(([kind, text]) => h("li", h(`i.key.${kind}`), text)));
}

/** `file()` gives the name and the contents. */
function download(format, file) {
  const save = async () => {
    const [name, contents] = await file();
    const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return h("button", { onclick: save }, `Download ${format}`);
}
