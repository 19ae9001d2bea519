// The two charts, drawn by Plotly. It is large, so it is fetched only when a chart is wanted.

import { el, say } from "./dom.js";

const OPTIONS = { displayModeBar: false, responsive: true, scrollZoom: false, doubleClick: false, showTips: false };
const AXIS = { fixedrange: true, automargin: true, showgrid: false, zeroline: false, ticks: "" };
const SIDE_COLOURS = ["--accent", "--teal", "--caution"];
// From orange to blue, which colour-blind readers tell apart too.
const HEAT = [[0, "#f1a340"], [0.5, "#f3f1ec"], [1, "#67a9cf"]];
const LONGEST_LABEL = 16;

let loading;

export function loadCharts() {
  loading ??= new Promise((resolve, reject) => {
    const onerror = () => {
      loading = undefined;
      reject(new Error(say("offline")));
    };
    document.head.append(el("script", { src: "/library/plotly.js", onload: resolve, onerror }));
  });
  return loading;
}

/** Plotly reads tags and links in its labels, and names must stay text. */
const literal = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const shortened = (text) => ([...text].length > LONGEST_LABEL ? `${[...text].slice(0, LONGEST_LABEL - 1).join("")}…` : text);
const colour = (name) => getComputedStyle(document.body).getPropertyValue(name);

function draw(node, trace, layout) {
  const font = { family: getComputedStyle(document.body).fontFamily, size: 14, color: colour("--ink") };
  const clear = { paper_bgcolor: "rgba(0,0,0,0)", plot_bgcolor: "rgba(0,0,0,0)" };
  return Plotly.newPlot(node, [trace], { font, ...clear, dragmode: false, margin: { l: 0, r: 0, t: 0, b: 0 }, ...layout }, OPTIONS);
}

export function drawOdds(node, outcomes) {
  const places = outcomes.map((_, index) => index);
  const colours = outcomes.map(({ result }, index) => colour(result === "won" ? SIDE_COLOURS[index % 3] : "--edge"));
  const trace = { type: "bar", orientation: "h", x: outcomes.map(({ p }) => p), y: places, width: 0.36, hoverinfo: "skip" };
  const above = { showarrow: false, yanchor: "bottom", yshift: 12 };
  const annotations = outcomes.flatMap(({ name, shown }, y) => [
    { ...above, y, x: 0, xanchor: "left", text: literal(name) },
    { ...above, y, x: 1, xanchor: "right", text: `<b>${literal(shown)}</b>`, bgcolor: colour("--panel") },
  ]);
  const track = { type: "rect", layer: "below", x0: 0, x1: 1, fillcolor: colour("--wash"), line: { width: 0 } };
  return draw(node, { ...trace, marker: { color: colours } }, {
    height: 62 * outcomes.length,
    annotations,
    shapes: places.map((y) => ({ ...track, y0: y - 0.18, y1: y + 0.18 })),
    xaxis: { ...AXIS, visible: false, range: [0, 1] },
    yaxis: { ...AXIS, visible: false, range: [outcomes.length - 0.7, -0.7] },
  });
}

export function drawBalance(node, { names, scores, marks }) {
  const ticks = { ...AXIS, tickvals: names.map((_, index) => index), ticktext: names.map(shortened).map(literal) };
  const hovertext = marks.map((row, one) => row.map((mark, other) => literal(`${names[one]} — ${names[other]}: ${mark}`)));
  node.style.minWidth = `${110 + 28 * names.length}px`;
  const trace = {
    type: "heatmap", z: scores, zmin: 0, zmax: 1, colorscale: HEAT, showscale: false, xgap: 2, ygap: 2,
    text: marks, texttemplate: "%{text}", textfont: { color: "#1f1d2b", size: names.length > 8 ? 13 : 18 },
    hovertext, hoverinfo: "text", hoverongaps: false,
  };
  return draw(node, trace, {
    height: 90 + names.length * (names.length > 8 ? 28 : 48),
    xaxis: { ...ticks, side: "top", autotickangles: [0, -90] },
    yaxis: { ...ticks, autorange: "reversed", ticklabelstandoff: 6 },
  });
}
