// The legal moves as buttons: one tap for the move with its argument, and one more if it has a choice of targets.

import { button, el, language, say } from "./dom.js";

const FEW = 8;

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return [...groups];
}

/** A few keep the order of the rules, and many are easier to find by the alphabet. */
function inOrder(groups) {
  const { compare } = new Intl.Collator(language(), { numeric: true });
  return groups.length > FEW ? groups.sort(([one], [other]) => compare(one, other)) : groups;
}

/** A row for each move that takes an argument, and one for all that take none. `play` gets the chosen one. */
export function moveRows(choices, play) {
  return groupBy(choices, (one) => (one.argument === null ? null : one.action)).map(([action, group]) => {
    const named = groupBy(group, (one) => one.argument ?? one.action);
    const buttons = el("div.bar", {}, inOrder(named).map(([text, aims]) => moveButton(text, aims, play)));
    if (action === null) return el("div.bare", {}, buttons);
    return el("div", { role: "group", "aria-label": action }, el("h4", {}, action), buttons);
  });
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
