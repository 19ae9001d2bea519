// The legal moves as buttons: one tap for the move with its argument, and one more if it has a choice of targets.

import { button, el, fill, language, say } from "./dom.js";
import { askingForLatest, state } from "./state.js";
import { onTap } from "./tapping.js";

const FEW = 8;
const MANY = 16;

const askLatest = askingForLatest(["file", "reader", "lang", "version"]);
const folded = (text) => text.toLowerCase().replaceAll("ё", "е").trim();

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return [...groups];
}

/** A few keep the order of the rules, and more are easier to find by the alphabet. */
function inOrder(groups) {
  const { compare } = new Intl.Collator(language(), { numeric: true });
  return groups.length > FEW ? groups.sort(([one], [other]) => compare(one, other)) : groups;
}

/**
 * A row for each move that takes an argument, and one for all that take none. `play` gets the chosen one.
 * Many moves get a search box, and each row then begins with what the fighter has used lately.
 */
export function moveList({ fighter, is_question, choices, recent }, play) {
  const numbered = choices.map((choice, position) => ({ ...choice, position }));
  const rows = groupBy(numbered, (one) => (one.argument === null ? null : one.action)).map(([action, group]) => ({
    action,
    named: inOrder(groupBy(group, (one) => one.argument ?? one.action)),
  }));
  if (!is_question) rows.sort((one, other) => (one.action === null) - (other.action === null));
  const areMany = rows.reduce((sum, { named }) => sum + named.length, 0) > MANY;
  const isRecent = (action, text) => areMany && recent.some((one) => one[0] === action && one[1] === text);
  const whyNot = (more) => askLatest("why-not", { reader: state.reader, fighter, ...more });

  const row = ({ action, named }) => {
    const sorted = [true, false].flatMap((lately) => named.filter(([text]) => isRecent(action, text) === lately));
    const buttons = sorted.map(([text, aims]) => moveButton(text, aims, play, whyNot, isRecent(action, text)));
    if (action === null) return el("div.bar.row", {}, buttons);
    return el("div.bar.row", { role: "group", "aria-label": action }, el("h4", {}, action), buttons);
  };
  const nodes = rows.map(row);
  const absent = reasons(say("absent-moves"), whyNot, () => search.value);
  const search = el("input", { type: "search", placeholder: say("find-move"), "aria-label": say("find-move"), autocomplete: "off" });
  search.oninput = () => narrow(nodes, absent, search.value);
  return [areMany && search, nodes, absent];
}

function narrow(rows, absent, typed) {
  for (const row of rows) {
    closeTargets(row);
    const buttons = [...row.querySelectorAll(".move")];
    for (const one of buttons) one.hidden = !folded(`${row.getAttribute("aria-label") ?? ""} ${one.textContent}`).includes(folded(typed));
    row.hidden = buttons.every((one) => one.hidden);
  }
  // Whoever looks for a move that is not there wants to know why.
  if (rows.every((row) => row.hidden)) absent.open = true;
  absent.dispatchEvent(new Event("toggle"));
}

/** A list of what the rules refuse, which is asked for when it is first opened. It has what matches `sought()`. */
function reasons(title, askFor, sought = () => "") {
  const list = el("ul");
  let asking = null;
  const ontoggle = async ({ target }) => {
    if (!target.open) return;
    try {
      const answer = await (asking ??= askFor());
      if (answer === null) return void (asking = null);
      const found = answer.absent.filter(([name]) => folded(name).includes(folded(sought())));
      fill(list, found.map(([name, reason]) => el("li", {}, el("b", {}, name), ` — ${reason}`)));
      if (found.length === 0) fill(list, el("li", {}, say("none-absent")));
    } catch (error) {
      asking = null;
      fill(list, el("li", {}, error.message));
    }
  };
  return el("details.absent", { ontoggle }, el("summary", {}, title), list);
}

function moveButton(text, aims, play, whyNot, isRecent) {
  const selector = `button.move${isRecent ? ".recent" : ""}`;
  if (aims.length === 1) return button(selector, text, onTap(() => play(aims[0])), { title: aims[0].line });
  return button(`${selector}.aimed`, text, onTap(({ target }) => toggleTargets(target, aims, play, whyNot)), { "aria-pressed": "false" });
}

function closeTargets(within) {
  within.querySelector(".targets")?.remove();
  within.querySelector('.aimed[aria-pressed="true"]')?.setAttribute("aria-pressed", "false");
}

function toggleTargets(pressed, aims, play, whyNot) {
  const wasOpen = pressed.getAttribute("aria-pressed") === "true";
  closeTargets(pressed.closest("#moves"));
  if (wasOpen) return;
  pressed.setAttribute("aria-pressed", "true");
  const buttons = aims.map((aim) => button("button", aim.targets.join(", ") || say("no-target"), onTap(() => play(aim))));
  const absent = reasons(say("absent-targets"), () => whyNot({ move: String(aims[0].position) }));
  const row = el("div.bar.targets", { role: "group", "aria-label": say("target") }, el("h4", {}, say("target")), buttons, absent);
  const isOnSameLine = (other) => !other.hidden && other.offsetTop === pressed.offsetTop;
  [...pressed.parentNode.children].findLast(isOnSameLine).after(row);
  row.scrollIntoView({ block: "nearest" });
  buttons[0].focus({ preventScroll: true });
}
