// The Hint button of the Referee pane: the legal plays by their chances, each of which a tap makes.

import { notes, playChart } from "./charts.js";
import { openDialog } from "./dialog.js";
import { playMove } from "./dice.js";
import { byId, el, say } from "./dom.js";
import { chosenFight, closeDialog, view } from "./fight.js";
import { go, state } from "./state.js";
import { onTap } from "./tapping.js";
import { Work } from "./work.js";

/** That of the hint which is open. */
let work = null;

/** The button is for this decision from now on, or hidden if there is none. A hint for another one is closed. */
export function offerHint(decision) {
  closeHint();
  const isGiven = decision?.choices.length > 0 && (view.reader === "master" || !view.has_secrets);
  Object.assign(byId("hint"), { hidden: !isGiven, onclick: onTap(() => openHint(decision)) });
}

function closeHint() {
  if (work?.box.isConnected) closeDialog();
  work?.clear();
  work = null;
}

function openHint({ fighter }) {
  closeHint();
  const play = ({ line }) =>
    onTap(() => {
      closeHint();
      return playMove(line);
    });
  const present = (found) => [el("p", {}, found.heading, ". ", say("hint-tap")), playChart(found.plays, play), notes("p.muted", found.notes)];
  const own = (work = new Work(el("div.work"), "hint", present, ({ error }) => error?.code === "stale" && go()));
  const start = () => own.start({ version: view.version, reader: state.reader, fight: chosenFight(), fighter, best: best.checked });
  const best = el("input", { type: "checkbox", onchange: start });
  openDialog({ title: say("hint"), body: [view.fight.sides.length === 2 && el("label.tick", {}, best, say("best-play")), own.box] });
  // The event comes late, so it may be that of a hint before this one.
  byId("dialog").onclose = ({ target }) => target.open || own.clear();
  start();
}
