// The study's tables and figures as the workflow built them.

const ROWS_ON_A_PAGE = 50;
const TABLE_FORMATS = { csv: "CSV", md: "Markdown", tex: "LaTeX" };
const sentenceCase = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

async function tablesView({ study, params }) {
  const chosen = study.tables.find(({ name }) => name === params.name) ?? study.tables[0];
  if (!chosen) return h("div.page", h("h1", "Tables"), empty("This study has no tables."));
  const { title, columns, rows, notes, marks, whole } = await part(`table-${chosen.name}`);
  const [shown, pager] = paged(rows, ROWS_ON_A_PAGE, params);
  const kind = (position) => (columns[position].numeric ? ".number" : "");
  const groups = [];
  for (const { group } of columns) {
    if (groups.at(-1)?.group === group) groups.at(-1).span++;
    else groups.push({ group, span: 1 });
  }
  const downloads = Object.entries(TABLE_FORMATS).map(([suffix, format]) => download(format, async () => (await part(`files-${chosen.name}`))[suffix]));
  const printed = [...columns.flatMap(({ heading, group }) => [heading, group]), ...rows.flat().map((cell) => cell.text ?? cell)];
  const entry = ({ name, title }) =>
    h("a", { id: `show-${name}`, href: href("tables", { name }), "aria-current": name === chosen.name && "page" }, title);
  return h("div.page.wide.library",
    h("nav.contents", { "aria-label": "Tables", "data-shows": "listing" }, study.tables.map(entry)),
    menu("table", "Table", study.tables.map(({ name, title }) => [name, title]), chosen.name, (name) => go(href("tables", { name }))),
    h("section.card", { id: "listing" },
      params.name && params.name !== chosen.name && notice(`This study has no table “${params.name}”.`),
      h("div.heading", h("h1", title), whole && h("div.chips", downloads)), warnings(marks),
      rows.length > 0 && scroller(title, h("table",
        h("thead",
          groups.some(({ group }) => group) && h("tr.groups", groups.map(({ group, span }) => (group ? h("th", { colspan: span, scope: "colgroup" }, group) : h("td", { colspan: span })))),
          h("tr", columns.map((column, position) => h(`th${kind(position)}`, { scope: "col" }, column.heading)))),
        h("tbody", shown.map((row) => h("tr", row.map((cell, position) => h(`td${kind(position)}`, tableCell(cell)))))))),
      pager, notes.map((text) => note(text)), glossary(namedIn(study.glossary, printed))));
}

function tableCell(cell) {
  if (typeof cell === "string") return cell;
  const text = cell.bold ? h("b", cell.text) : cell.text;
  return [cell.underline ? h("u", text) : text, cell.superscript && h("sup", cell.superscript)];
}

function figuresView({ study }) {
  const figure = (name) => {
    const source = `data:image/png;base64,${embeddedFiles(`figure-${name}.png`)[0]}`;
    const downloads = ["pdf", "png"].map((suffix) => download(suffix.toUpperCase(), () => [`${name}.${suffix}`, bytesOf(`figure-${name}.${suffix}`)]));
    return h("section.card",
      h("div.heading", h("h2", sentenceCase(name)), h("div.chips", downloads)),
      scroller(sentenceCase(name), h("img.figure", { src: source, decoding: "async", alt: `Figure: ${sentenceCase(name)}. Its numbers are in the tables.` })));
  };
  return h("div.page", h("h1", "Figures"), study.figures.length ? [study.figures.map(figure), card("Names", glossary(study.glossary))] : empty("This study has no figures."));
}

