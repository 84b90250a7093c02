// Each number that the paper publishes, against the one that was recomputed.

const VERIFY_TERMS = {
  match: "The recomputed number is the same as the published one.",
  "within tolerance": "It differs by no more than random resampling or an optimiser's rounding can explain. Only bootstraps and mixed models have a tolerance.",
  differs: "It differs by more than that.",
  "no data": "It could not be recomputed, since the files at hand lack some of its input.",
};

function verifySummary(statuses, totals) {
  const total = totals.reduce((sum, number) => sum + number, 0), of = (status) => totals[statuses.indexOf(status)];
  return `${count(of("match") + of("within tolerance"))} of the paper's ${counted(total, "number")} are reproduced. ` +
    `${of("differs") ? count(of("differs")) : "None"} ${of("differs") > 1 ? "differ" : "differs"}` + (of("no data") ? `, and ${count(of("no data"))} could not be checked.` : ".");
}

async function verifyView({ study, params }) {
  const { statuses, totals, tables, rows, caveat, csv } = await part("verify");
  const matching = rows.filter((row) => (!params.table || row.table === params.table) && (!params.status || row.status === params.status));
  const [shown, pager] = paged(matching, ROWS_ON_A_PAGE, params);
  const options = (names) => [["", "All"], ...names.map((name) => [name, name])];
  const brief = (value) => (value ? h("span", { title: value }, value.length > 10 ? String(+Number(value).toPrecision(7)) : value) : DASH);
  const titleOf = (name) => study.tables.find((each) => each.name === name)?.title;
  const counts = ([name, ...numbers]) => [[name, h("small.line", titleOf(name))], ...numbers.map((number, i) =>
    (number ? h("a", { id: `verify-${name}-${i}`, "data-shows": "listing", href: href("verify", { table: name, status: statuses[i] }) }, count(number)) : "0"))];
  return h("div.page.wide.verify",
    h("div.heading", h("h1", "The paper's numbers, recomputed"), download("CSV", () => csv)),
    h("p.lead", h("b", verifySummary(statuses, totals))),
    warnings(study.marks.some((mark) => mark.kind === "synthetic") ? [caveat] : []),
    facts(statuses.map((status, position) => [sentenceCase(status), count(totals[position])])),
    glossary(statuses.map((status) => ({ label: sentenceCase(status), summary: VERIFY_TERMS[status] }))),
    h("div.columns.uneven",
      card("By table", table("By table", ["Table", ...statuses.map((status) => `#${sentenceCase(status)}`)], tables.map(counts))),
      h("section.card", { id: "listing" },
        h("div.heading", h("h2", counted(matching.length, "number")),
          toolbar(filterMenu("table", "Table", options(tables.map(([name]) => name)), params), filterMenu("status", "Status", options(statuses), params))),
        table("Numbers", ["Number and status", "#Published", "#Recomputed"], shown.map((row) => [
          [
            h("div", row.table, " ", h(`span.tag.${{ differs: "wrong", "no data": "plain" }[row.status] ?? "right"}`, row.status),
              Number(row.difference) !== 0 && h("small", ` by ${row.difference}`)),
            h("small", row.key),
          ],
          brief(row.published), brief(row.recomputed),
        ])),
        pager)));
}
