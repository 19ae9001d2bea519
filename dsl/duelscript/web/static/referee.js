// The Referee pane. It keeps nothing of its own: every change goes to the file, and what is shown is read from it.

import { askForCorrection } from "./corrections.js";
import { setUpDice } from "./dice.js";
import { button, byId, el, fill, offer, say, warn } from "./dom.js";
import { change, drawWith, load, view } from "./fight.js";
import { showSides } from "./fighters.js";
import { showLog, wipeLog } from "./log.js";
import { askForFight } from "./new-fight.js";
import { askForOverride, orderButtons } from "./orders.js";
import { askForCharacters, askForFights, showOpenFights } from "./overview.js";
import * as passing from "./passing.js";
import { askForPost } from "./players-posts.js";
import { copyPost } from "./post.js";
import { buildFrame } from "./referee-frame.js";
import { go, state, update, watch } from "./state.js";
import { onTap, showResult } from "./tapping.js";
import { showTurn, wipeTurn } from "./turn.js";

export { confined } from "./passing.js";

let drawnFight;

function readers() {
  const fighters = view.everyone.map(([name, shown]) => [`fighter:${name}`, shown]);
  return [["master", say("master")], ["players", say("players")], ...fighters];
}

function showTo(reader) {
  update({ reader });
  return byId("referee").hidden ? go() : refresh();
}

/** Only the master is told what is wrong with a file, so the list of its mistakes needs a way back to that view. */
export const wayOut = () => state.reader !== "master" && !passing.isOn() && button("button", say("see-as-master"), () => showTo("master"));

export function setUp() {
  buildFrame();
  drawWith({ draw, wipe, refresh });
  wipe();
  setUpDice();
  passing.setUp(showTo);
  watch(["file"], () => fill(byId("reader")));
  byId("reader").onchange = ({ target }) => showTo(target.value);
  for (const what of ["undo", "redo", "auto"]) byId(what).onclick = onTap(() => change(what).then(showResult));
  byId("correct").onclick = onTap(askForCorrection);
  byId("copy-post").onclick = onTap(() => copyPost(readers()));
  byId("new-fight").onclick = onTap(askForFight);
  byId("all-fights").onclick = onTap(askForFights);
  byId("characters").onclick = onTap(askForCharacters);
  byId("override").onclick = onTap(askForOverride);
  byId("paste-post").onclick = onTap(askForPost);
  byId("pass-phone").onclick = onTap(passing.askToBegin);
}

export function show() {
  passing.keepCurtain();
  return load();
}

/** The shell lists a file's mistakes. Any other failure is told here, where the view can still be changed. */
async function refresh() {
  try {
    await load();
  } catch (error) {
    if (error.diagnostics?.length) return go();
    warn(byId("refused"), error.message);
    byId("refused").append(el("div", {}, button("button", say("load-again"), refresh)));
  }
}

function wipe() {
  for (const id of ["open-fights", "fight-title", "fight-notes", "sides", "orders"]) fill(byId(id));
  for (const id of ["refused", "warned", "noted"]) warn(byId(id), null);
  for (const id of ["undo", "redo", "copy-post"]) byId(id).disabled = true;
  byId("tools").hidden = true;
  byId("reader").value = state.reader;
  wipeLog();
  wipeTurn();
}

function draw() {
  if (passing.lowersCurtain(view)) return;
  const { fight, log, reader } = view;
  const waiting = fight?.waiting;
  offer(byId("reader"), readers(), reader);
  if (fight?.number !== drawnFight) wipeLog();
  drawnFight = fight?.number;
  showOpenFights();
  byId("all-fights").hidden = view.fight_count < 2;
  const round = fight && el("small", {}, say("round", fight));
  fill(byId("fight-title"), fight ? (fight.title ?? say("fight-number", fight)) : say("no-fight"), round && " ", round);
  fill(byId("fight-notes"), fight?.notes.map((note) => el("span.tag", {}, note)));
  showSides(fight?.sides ?? [], fight?.openers.length > 1 ? null : waiting?.fighter);
  showTurn();
  warn(byId("refused"), null);
  warn(byId("warned"), view.warnings?.join("\n"));
  warn(byId("noted"), [...(view.notes ?? []), view.dice_left?.length && say("dice-left", { faces: view.dice_left.join(" ") })].filter(Boolean).join("\n"));
  byId("undo").disabled = !view.can_undo;
  byId("redo").disabled = false;
  byId("redo").hidden = !view.can_redo;
  byId("copy-post").disabled = byId("correct").disabled = !fight;
  byId("auto").disabled = !waiting;
  byId("pass-phone").hidden = !(view.has_secrets && waiting);
  byId("own-dice").parentNode.hidden = !view.takes_dice;
  byId("tools").hidden = false;
  for (const id of ["paste-post", "correct", "orders-panel"]) byId(id).hidden = reader !== "master";
  fill(byId("orders"), orderButtons());
  // Last, since it scrolls to its end in the room that the rest has left it.
  showLog(log, onTap(() => load({ whole: true })));
}
