// Charts as plain HTML, so that they take the page's colours, wrap long names and can be read aloud or copied.

import { button, el, fill, say, withCode } from "./dom.js";

const SIDE_TONES = ["accent", "teal", "caution", "good", "bad"];
const FEW_PLAYS = 5;

/** The colour of an outcome, by its place among them. */
export const toneOf = (result, index) => (result === "won" ? SIDE_TONES[index % SIDE_TONES.length] : result === "draw" ? "edge" : "line");

export const notes = (selector, texts) => el("div.notes", {}, texts.map((text) => el(selector, {}, withCode(text))));

function toned(selector, tone, share) {
  const node = el(selector);
  node.style.setProperty("--tone", `var(--${tone})`);
  if (share !== undefined) node.style.width = `${100 * share}%`;
  return node;
}

/** A bar whose length is `share` of the whole, under its `label` and its figure as `shown`. `tone` is a CSS colour's name. */
export function bar({ label, share, shown, note, tone = "accent" }) {
  const length = toned("span.fill", tone, share);
  const under = note && el("small", {}, note);
  return el("div.measure", {}, el("span.caption", {}, label), el("b.chance", {}, shown), el("span.track", {}, length), under);
}

export const barChart = (bars) => el("div.bars", {}, bars.map(bar));

/** The plays, best first, with all but the first few folded away. `onChoice` gives the click handler of each, if it has one. */
export function playChart(plays, onChoice) {
  const row = (play) => {
    const chart = bar({ label: play.name, share: play.score, shown: play.shown, note: play.note });
    return el("li", {}, onChoice ? button("button", chart, onChoice(play)) : chart);
  };
  const list = (some) => el("ul.plays", {}, some.map(row));
  const rest = plays.slice(FEW_PLAYS);
  return [plays.length > 0 && list(plays.slice(0, FEW_PLAYS)), rest.length > 0 && el("details.rest", {}, el("summary", {}, say("other-plays", { count: rest.length })), list(rest))];
}

/** A line for each value, whose bar is as long as its chance is to the greatest. */
export function histogram(values) {
  const most = Math.max(...values.map(({ p }) => p));
  const row = ({ name, p, shown }) => el("tr", {}, el("th", { scope: "row" }, name), el("td", {}, el("span.track", {}, toned("span.fill", "accent", p / most))), el("td.chance", {}, shown));
  return el("table.histogram", {}, el("tbody", {}, values.map(row)));
}

const legend = (names, tones) => el("ul.legend", {}, names.map((name, index) => el("li", {}, toned("span.swatch", tones[index]), name)));

/** Two bars for each row: its `scores` before and after the `change` that is proposed. */
export function beforeAndAfter(rows) {
  const tones = ["edge", "accent"];
  const row = ({ name, change, scores, shown }) => {
    const caption = el("span.caption", {}, name, change && [" ", el("span.tag", {}, change)]);
    return el("li.measure", {}, caption, el("span.chance", {}, shown), scores.map((score, index) => el("span.track", {}, toned("span.fill", tones[index], score))));
  };
  return [legend([say("tuning-before"), say("tuning-after")], tones), el("ul.changes", {}, rows.map(row))];
}

/** A bar for each row, shared among the `outcomes`. A row has `shares` in their order, or else an `obstacle`. */
export function stackedChart(outcomes, rows) {
  const tones = outcomes.map(({ result }, index) => toneOf(result, index));
  const figure = ({ shown, change }, index) => el("span", {}, toned("span.swatch", tones[index]), el("span.unseen", {}, `${outcomes[index].name} `), el("b", {}, shown), change && ` ${change}`);
  const row = ({ name, is_now, shares, obstacle }) => {
    const caption = el("span.caption", {}, name, is_now && [" ", el("span.tag", {}, say("as-it-is"))]);
    if (obstacle) return el("li", {}, caption, el("small.muted", {}, withCode(obstacle)));
    const track = el("span.track", {}, shares.map(({ p }, index) => p > 0 && toned("span.fill", tones[index], p)));
    return el("li", {}, caption, track, el("small.figures", {}, shares.map(figure)));
  };
  return [legend(outcomes.map(({ name }) => name), tones), el("ul.stacks", {}, rows.map(row))];
}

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
