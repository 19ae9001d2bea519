// The dialog that starts a fight: who is on which side, and the fight's title.

import { openDialog } from "./dialog.js";
import { button, el, field, fill, say } from "./dom.js";
import { askForDialog, change, closeDialog } from "./fight.js";
import { go } from "./state.js";
import { showResult } from "./tapping.js";

const MOST_SIDES = 6;

export async function askForFight() {
  // Asked afresh, since fighters may have been added to this file, or to one that it uses.
  const now = await askForDialog("fight");
  if (now === null) return;
  const { everyone, version, open_fights } = now;
  const busyIn = new Map(open_fights.flatMap(({ number, fighters }) => fighters.map((name) => [name, number])));
  const sideOf = new Map();
  const [list, title] = [el("div.line-up"), el("input", { autocomplete: "off" })];

  const breakOff = el("input", { type: "checkbox" });
  const breakOffTick = el("label.tick", {}, breakOff, say("break-off"));

  function toggle(name, side) {
    const wasThere = sideOf.get(name) === side;
    sideOf.delete(name);
    if (!wasThere) sideOf.set(name, side);
    draw();
  }

  // One side more than those in use is on offer, once there are fighters enough for it.
  function draw() {
    breakOffTick.hidden = ![...sideOf.keys()].some((name) => busyIn.has(name));
    const used = Math.max(0, ...sideOf.values());
    const count = Math.min(MOST_SIDES, Math.max(2, Math.min(used + 1, everyone.length), used));
    for (const one of list.querySelectorAll("button")) {
      one.hidden = Number(one.dataset.side) > count;
      one.setAttribute("aria-pressed", sideOf.get(one.dataset.name) === Number(one.dataset.side));
    }
  }

  const numbers = Array.from({ length: MOST_SIDES }, (_, index) => index + 1);
  const sideButton = (name, shown, side) => {
    const more = { "data-name": name, "data-side": side, "aria-label": say("on-side", { fighter: shown, side }) };
    return button("button", String(side), () => toggle(name, side), more);
  };
  const label = (name, shown) => el("span", {}, shown, busyIn.has(name) && [" ", el("span.tag", {}, say("in-fight", { number: busyIn.get(name) }))]);
  const row = ([name, shown]) => el("div", {}, label(name, shown), el("span.bar", {}, numbers.map((side) => sideButton(name, shown, side))));
  fill(list, [...everyone].sort(([one], [other]) => busyIn.has(one) - busyIn.has(other)).map(row));
  draw();

  const members = (side) => [...sideOf.keys()].filter((name) => sideOf.get(name) === side);
  const addFighter = button("button", say("go-add-fighter"), () => {
    closeDialog();
    go({ tab: "write" });
  });
  openDialog({
    title: say("new-fight"),
    body: [el("p.muted", {}, say(everyone.length > 1 ? "pick-sides" : "too-few-fighters")), list, breakOffTick, el("div.bar", {}, addFighter), field(say("fight-title"), title)],
    action: say("start"),
    async submit() {
      const sides = numbers.map(members).filter((side) => side.length > 0);
      if (sides.length < 2) throw new Error(say("two-sides"));
      await change("start-fight", { sides, title: title.value, version, break_off: breakOff.checked });
      showResult();
    },
  });
}
