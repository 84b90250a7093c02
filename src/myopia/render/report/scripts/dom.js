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
const fixed = (value, digits = 1) => (value == null ? DASH : value.toFixed(digits));
const percent = (value, digits = 1) => (value == null ? DASH : `${value.toFixed(digits)}%`);
const signed = (value) => (value == null ? DASH : (value > 0 ? "+" : value < 0 ? "−" : "") + fixed(Math.abs(value)));
const quoted = (text) => h("q", text);
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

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

function download(name, text) {
  const save = () => {
    const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return h("button", { onclick: save }, `Download ${name}`);
}
