// The legal moves as buttons: one tap for the move with its argument, and one more if it has a choice of targets.

import { button, el, say } from "./dom.js";

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) (groups.get(keyOf(item)) ?? groups.set(keyOf(item), []).get(keyOf(item))).push(item);
  return [...groups];
}

/** A row for each move that takes an argument, then one row for those that take none. `play` gets the chosen one. */
export function moveRows(choices, play) {
  const argued = groupBy(choices.filter((one) => one.argument !== null), (one) => one.action);
  const bare = groupBy(choices.filter((one) => one.argument === null), (one) => one.action);
  const rows = argued.map(([action, group]) => {
    const buttons = groupBy(group, (one) => one.argument).map(([text, aims]) => moveButton(text, aims, play));
    return el("div", { role: "group", "aria-label": action }, el("h4", {}, action), el("div.bar", {}, buttons));
  });
  const rest = el("div.bar", {}, bare.map(([action, aims]) => moveButton(action, aims, play)));
  return [rows, bare.length > 0 && el("div", {}, rows.length > 0 && el("h4", {}, say("other-moves")), rest)];
}

function moveButton(text, aims, play) {
  if (aims.length === 1) return button("button.move", text, () => play(aims[0]), { title: aims[0].line });
  return button("button.move.aimed", text, ({ target }) => toggleTargets(target, aims, play), { "aria-pressed": "false" });
}

function toggleTargets(pressed, aims, play) {
  const wasOpen = pressed.getAttribute("aria-pressed") === "true";
  const moves = pressed.closest("#moves");
  moves.querySelector(".targets")?.remove();
  moves.querySelector('.aimed[aria-pressed="true"]')?.setAttribute("aria-pressed", "false");
  if (wasOpen) return;
  pressed.setAttribute("aria-pressed", "true");
  const buttons = aims.map((aim) => button("button", aim.targets.join(", ") || say("no-target"), () => play(aim)));
  const row = el("div.bar.targets", { role: "group", "aria-label": say("target") }, el("h4", {}, say("target")), buttons);
  const isOnSameLine = (other) => other.offsetTop === pressed.offsetTop;
  [...pressed.parentNode.children].findLast(isOnSameLine).after(row);
  row.scrollIntoView({ block: "nearest" });
  buttons[0].focus({ preventScroll: true });
}
