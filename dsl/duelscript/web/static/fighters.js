// The fighters' cards, side by side.

import { byId, el, fill, say } from "./dom.js";

export function showSides(sides, deciding) {
  const opened = new Set([...byId("sides").querySelectorAll("details[open]")].map((one) => one.dataset.fighter));
  const cards = (side) => side.map((fighter) => card(fighter, fighter.name === deciding, opened.has(fighter.name)));
  fill(byId("sides"), sides.map((side) => el("div.side", {}, cards(side))));
  // On a phone the cards stand in one row, which may be wider than the screen.
  const [row, next] = [byId("sides"), byId("sides").querySelector(".deciding")];
  if (next) row.scrollLeft = next.offsetLeft + next.offsetWidth - row.clientWidth + 24;
}

export function card({ name, shown, out, won, notes, sheet }, isDeciding, open) {
  const rows = sheet.map(([trait, value]) => el("div", {}, el("dt", {}, trait), el("dd", {}, value)));
  const heading = el("summary", { title: say("sheet") }, el("h3", {}, shown), won && el("span.tag.sound", {}, say("winner")));
  const details = el("details", { open, "data-fighter": name }, heading, el("dl", {}, rows));
  const node = el("article.panel.fighter", {}, details, el("ul", {}, notes.map((note) => el("li.tag", {}, note))));
  node.classList.toggle("out", out);
  node.classList.toggle("deciding", isDeciding);
  return node;
}
