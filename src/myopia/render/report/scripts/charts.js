// Vega-Lite charts. They take their colours from the style sheet, so they follow the theme.

// With `ast`, Vega interprets its expressions, since the page forbids eval. The browser's own tooltips are plain text.
const EMBEDDING = { renderer: "svg", mode: "vega-lite", ast: true, actions: false, defaultStyle: false, tooltip: false };
const CHART_STYLE = {
  background: null,
  font: "system-ui, sans-serif",
  view: { stroke: null },
  axis: {
    domain: false, ticks: false, gridColor: "var(--line)", labelColor: "var(--muted)", labelFontSize: 12, labelPadding: 6,
    titleColor: "var(--muted)", titleFontSize: 12, titleFontWeight: "normal", titlePadding: 10,
  },
  text: { color: "var(--ink)", fontSize: 11 },
};

/** `specify(width)` gives the chart. It is drawn after the rest of the view has been painted. */
function chart(description, height, specify) {
  const holder = h("div.chart", { role: "group", "aria-label": description, "aria-busy": "true", style: `min-height:${height}px` });
  let view, drawnWidth;
  const draw = async () => {
    const width = holder.clientWidth;
    if (!holder.isConnected) {
      resizes.disconnect();
      view?.finalize();
    }
    if (!width || width === drawnWidth) return;
    drawnWidth = width;
    view?.finalize();
    const spec = { width, height, autosize: { type: "fit", contains: "padding" }, config: CHART_STYLE, ...specify(width) };
    ({ view } = await window.vegaEmbed(holder, spec, EMBEDDING));
    view.addEventListener("click", (_, item) => item?.datum?.target && go(item.datum.target));
    holder.removeAttribute("aria-busy");
    keepPlace();
  };
  const resizes = new ResizeObserver(() => requestAnimationFrame(() => setTimeout(draw, 30)));
  resizes.observe(holder);
  return holder;
}

/** An axis whose values are positions in `names`, since two names may be the same. */
const namedAxis = (names, axis) => ({ labelExpr: `names_${axis}[datum.value]`, param: { name: `names_${axis}`, value: names } });
const literal = (field) => ({ field, type: "nominal", scale: null });
const TOOLTIP = { tooltip: { field: "about" }, description: { field: "about" } };
const runColour = (run) => (run.uses_questions ? "var(--tree)" : "var(--direct)");

/** Rows of {name, delta, ci_low, ci_high, clear, text}: a difference with its interval, hollow where it may be chance. */
function gapChart(description, rows) {
  const { param, labelExpr } = namedAxis(rows.map((row) => row.name), "y");
  const ends = rows.flatMap((row) => [row.ci_low, row.ci_high]);
  const x = (field) => ({
    field, type: "quantitative", scale: { domain: [Math.min(0, ...ends), Math.max(0, ...ends)], nice: true },
    axis: { title: "Points above zero-shot", tickCount: 5, labelSeparation: 8 },
  });
  const y = (width) => ({ field: "position", type: "ordinal", axis: { title: null, labelExpr, labelColor: "var(--ink)", labelPadding: 12, labelLimit: width * 0.45 } });
  const dot = { type: "point", stroke: "var(--tree)", strokeWidth: 2, size: 70, opacity: 1, cursor: "pointer" };
  return chart(description, 28 * rows.length + 56, (width) => ({
    params: [param],
    data: { values: rows.map((row, position) => ({ ...row, position, fill: row.clear ? "var(--tree)" : "var(--surface)" })) },
    layer: [
      { data: { values: [{ zero: 0 }] }, mark: { type: "rule", color: "var(--direct)", strokeWidth: 2, aria: false }, encoding: { x: x("zero") } },
      {
        encoding: { y: y(width), ...TOOLTIP },
        layer: [
          { mark: { type: "rule", color: "var(--tree)", opacity: 0.45, strokeWidth: 3 }, encoding: { x: x("ci_low"), x2: { field: "ci_high" } } },
          { mark: dot, encoding: { x: x("delta"), fill: literal("fill") } },
          { mark: { type: "text", align: "right", x: "width", dx: 50, fontSize: 12, fontWeight: 600 }, encoding: { text: { field: "text" } } },
        ],
      },
    ],
  }));
}

/** Points of {cost, accuracy, ci_low, ci_high, name}, best first. A name that would cover another is left out. */
function costChart(points, costTitle, height) {
  const most = 1.12 * Math.max(...points.map((point) => point.cost)) || 1;
  const y = (field) => ({ field, type: "quantitative", scale: { domain: [0, 100] }, axis: { title: "Accuracy (%)", tickCount: 5 } });
  return chart("Accuracy against cost", height, (width) => {
    const boxes = [];
    const place = (point) => ({ x: (point.cost / most) * (width - 60), y: (point.accuracy / 100) * (height - 50) });
    const dots = points.map(place);
    const values = points.map((point) => {
      const at = place(point), length = 6 * point.name.length;
      const box = [1, -1].map((side) => ({ side, y: at.y, left: side > 0 ? at.x + 8 : at.x - 8 - length, length })).find((box) =>
        box.left > 0 && box.left + length < width - 60 &&
        !dots.some((dot) => Math.abs(dot.y - box.y) < 9 && dot.x > box.left - 3 && dot.x < box.left + length + 3) &&
        !boxes.some((other) => Math.abs(other.y - box.y) < 12 && other.left < box.left + length && box.left < other.left + other.length));
      if (box) boxes.push(box);
      return { ...point, side: box?.side ?? 0 };
    });
    return {
      data: { values },
      encoding: { x: { field: "cost", type: "quantitative", scale: { domain: [0, most], nice: false }, axis: { title: costTitle, tickCount: 5 } }, ...TOOLTIP },
      layer: [
        { mark: { type: "rule", opacity: 0.3, strokeWidth: 1.5 }, encoding: { y: y("ci_low"), y2: { field: "ci_high" }, color: literal("colour") } },
        { mark: { type: "circle", size: 80, opacity: 0.9, cursor: "pointer" }, encoding: { y: y("accuracy"), color: literal("colour") } },
        {
          transform: [{ filter: "datum.side" }],
          mark: { type: "text", align: { expr: "datum.side > 0 ? 'left' : 'right'" }, dx: { expr: "8 * datum.side" } },
          encoding: { y: y("accuracy"), text: { field: "name" } },
        },
      ],
    };
  });
}

/** Cells of {row, column, strength (0 to 100), count, colour}, where a row or column is a position in its list of names. */
function matrixChart(description, cells, rowNames, columnNames) {
  const axes = { x: namedAxis(columnNames, "x"), y: namedAxis(rowNames, "y") };
  const squares = {
    mark: { type: "rect", cursor: "pointer" },
    encoding: { color: literal("colour"), opacity: { field: "strength", type: "quantitative", scale: { domain: [0, 100], range: [0.14, 1] }, legend: null } },
  };
  const numbers = {
    mark: { type: "text", cursor: "pointer", aria: false, color: { expr: "datum.strength > 70 ? 'var(--surface)' : 'var(--ink)'" } },
    encoding: { text: { field: "count" } },
  };
  return scroller(description, chart(description, 11 * rowNames.length + 60, (width) => {
    const labelRoom = 6.2 * Math.max(...rowNames.map((name) => name.length));
    const side = clamp(Math.floor((width - labelRoom - 44) / columnNames.length), 11, rowNames.length > 24 ? 18 : 36);
    const channel = (axis, field, names, title) => ({
      field, type: "ordinal", scale: { domain: names.map((_, position) => position) },
      axis: {
        title, labelExpr: axes[axis].labelExpr, labelLimit: 600, maxExtent: 600, labelFontSize: Math.min(12, side - 1), labelOverlap: false,
        grid: true, tickBand: "extent", gridOpacity: 0.6, ...(axis === "x" && { labelAngle: -90, labelBaseline: "middle" }),
      },
    });
    return {
      width: side * columnNames.length, height: side * rowNames.length, autosize: "pad",
      params: [axes.x.param, axes.y.param],
      data: { values: cells },
      encoding: { x: channel("x", "column", columnNames, "Predicted"), y: channel("y", "row", rowNames, "True class"), ...TOOLTIP },
      layer: side >= 20 ? [squares, numbers] : [squares],
    };
  }));
}
