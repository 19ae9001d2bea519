// Charts as plain HTML, so that they take the page's colours, wrap long names and can be read aloud or copied.

import { el, fill } from "./dom.js";

/** A bar whose length is `share` of the whole, under its `label` and its figure as `shown`. `tone` is a CSS colour's name. */
export function bar({ label, share, shown, note, tone = "accent" }) {
  const length = el("span.fill");
  length.style.width = `${100 * share}%`;
  length.style.setProperty("--tone", `var(--${tone})`);
  const under = note && el("small", {}, note);
  return el("div.measure", {}, el("span.caption", {}, label), el("b.chance", {}, shown), el("span.track", {}, length), under);
}

export const barChart = (bars) => el("div.bars", {}, bars.map(bar));

/**
 * A square table of everyone against everyone. A row is `[name, total, cells]`, and a cell null or `{colour, title, mark}`.
 * Columns go by the rows' numbers, so no name is ever cut. A tap on a cell shows its title.
 */
export function heatMap(label, heads, rows) {
  const told = el("p.told", { role: "status" });
  const head = el("tr", {}, heads.map((text) => el("th", { scope: "col" }, text)), rows.map(([name], at) => el("th", { scope: "col", title: name }, `${at + 1}`)));
  const row = ([name, total, cells], at) => el("tr", {}, el("th", { scope: "row" }, el("small", {}, `${at + 1}`), " ", name), el("td", {}, total), cells.map(cell));
  const onclick = ({ target }) => target.matches("td[title]") && fill(told, target.title);
  const table = el("table.heat", { onclick }, el("thead", {}, head), el("tbody", {}, rows.map(row)));
  return [el("div.scrolls", { tabIndex: 0, role: "region", "aria-label": label }, table), told];
}

function cell(found) {
  if (!found) return el("td");
  const node = el("td", { title: found.title }, found.mark);
  node.style.background = found.colour;
  return node;
}
