// The whole game at a glance: the fights that go on side by side, and every character's state.

import { openDialog } from "./dialog.js";
import { button, byId, el, fill, say } from "./dom.js";
import { askForDialog, closeDialog, turnTo, view } from "./fight.js";
import { card } from "./fighters.js";
import { onTap } from "./tapping.js";

function fightButton({ number, title, line_up }) {
  const choose = onTap(() => {
    closeDialog();
    return turnTo(number);
  });
  return button("button", `${number}. ${title ?? line_up}`, choose, { "aria-pressed": number === view.fight?.number, title: line_up });
}

/** The row is empty unless some other fight is open. On a phone it may be wider than the screen. */
export function showOpenFights() {
  const row = byId("open-fights");
  fill(row, view.open_fights.some(({ number }) => number !== view.fight?.number) && view.open_fights.map(fightButton));
  const shown = row.querySelector('[aria-pressed="true"]');
  if (shown) row.scrollLeft = shown.offsetLeft - (row.clientWidth - shown.offsetWidth) / 2;
}

export async function askForFights() {
  const answer = await askForDialog("all-fights");
  if (answer === null) return;
  const group = (key, fights) => fights.length > 0 && [el("h3", {}, say(key)), el("div.fight-list", {}, fights.map(fightButton))];
  const [open, others] = [true, false].map((wanted) => answer.fights.filter(({ is_open }) => is_open === wanted));
  openDialog({ title: say("all-fights"), body: [group("open-fights", open), group("past-fights", others.reverse())] });
}

export async function askForCharacters() {
  const answer = await askForDialog("characters");
  if (answer === null) return;
  const cardOf = ({ fight, notes, ...rest }) => card({ ...rest, notes: [...(fight ? [say("in-fight", { number: fight })] : []), ...notes] }, false, false);
  const cards = answer.characters.map(cardOf);
  openDialog({ title: say("characters"), body: cards.length > 0 ? el("div.cast", {}, cards) : el("p", {}, say("too-few-fighters")) });
}
