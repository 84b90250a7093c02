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
const runColour = (run) => (run.uses_questions ? "var(--tree)" : run.own_function ? "var(--muted)" : "var(--direct)");

/** `spread` holds [accuracy, number of keys], and `marks` the {name, accuracy, colour} of the lines across it. */
function spreadChart(spread, marks) {
  const x = { field: "accuracy", type: "quantitative", scale: { domain: [0, 100] }, axis: { title: "Accuracy (%)", values: [0, 20, 40, 60, 80, 100] } };
  const lines = marks.map((mark, position) => ({ ...mark, position, about: `${mark.name}: ${percent(mark.accuracy)}` }));
  return chart("The accuracy of the random keys", 230, () => ({
    layer: [
      {
        data: { values: spread.map(([accuracy, keys]) => ({ accuracy, keys })) }, mark: { type: "bar", color: "var(--faint)" },
        encoding: { x: { ...x, bin: { extent: [0, 100], step: 2 } }, y: { aggregate: "sum", field: "keys", axis: { title: "Random keys", tickCount: 4, tickMinStep: 1 } } },
      },
      {
        data: { values: lines }, encoding: { x, color: literal("colour"), ...TOOLTIP },
        layer: [
          { mark: { type: "rule", strokeWidth: 2, y: { expr: "-6 - 14 * datum.position" }, y2: "height" } },
          {
            mark: { type: "text", fontSize: 12, y: { expr: "-12 - 14 * datum.position" }, align: { expr: "datum.accuracy > 70 ? 'right' : 'left'" } },
            encoding: { text: { field: "about" } },
          },
        ],
      },
    ],
  }));
}

/** Points of {cost, accuracy, ci_low, ci_high, name}, best first. A name that would cover another is left out. */
function costChart(points, costTitle, height, guessing) {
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
        { data: { values: [{ guessing, about: `Guessing: ${percent(guessing)}` }] }, mark: { type: "rule", color: "var(--muted)", strokeDash: [4, 3] }, encoding: { x: null, y: y("guessing") } },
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
