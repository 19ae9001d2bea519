// The fight on show: reads it for the chosen file and reader, and saves each change to it once.

import { byId, fill, keptInTab, say } from "./dom.js";
import { ask, askingForLatest, state, unchanged, update, watch } from "./state.js";

const PLAYS = ["move", "dice"];
const askLatest = askingForLatest();

/** The last answer that was drawn. Null from the moment that the file or the reader changes. */
export let view = null;
let drawnIn = null;
let wholeLog = false;
// A change that was sent and never answered. It may have been saved.
let unanswered = null;
let pane = null;

const chosen = new Map();
const fightKey = () => `fight ${state.folder} ${state.file}`;
/** The number of the fight on show, as the service takes it. Empty while the pane simply follows the file's last. */
export const chosenFight = () => chosen.get(fightKey()) ?? keptInTab.get(fightKey()) ?? "";

export function choose(number) {
  chosen.set(fightKey(), String(number));
  keptInTab.set(fightKey(), String(number) || null);
}

/** For what a dialog is to show. Null if the file, the reader, the language or the pane has changed meanwhile. */
const askLatestForDialog = askingForLatest(["file", "reader", "lang", "tab"]);
export const askForDialog = (question, fields) => askLatestForDialog(question, { reader: state.reader, fight: chosenFight(), ...fields });

/** `draw` shows an answer, `wipe` clears the pane, and `refresh` loads the fight and shows a failure to. */
export function drawWith(given) {
  pane = given;
  watch(["file", "reader"], () => {
    [view, wholeLog] = [null, false];
    // A dialog of the Files menu may have opened this very file, and its report is still to be read.
    if (state.tab === "referee" && !document.querySelector("#dialog[open] .file-room")) closeDialog();
    pane.wipe();
  });
}

/** A closed dialog would keep its text in the page. */
export function closeDialog() {
  byId("dialog").close();
  fill(byId("dialog"));
}

const gist = (answer) => JSON.stringify({ ...answer, warnings: undefined, notes: undefined, dice_left: undefined });

export async function load({ whole = wholeLog } = {}) {
  const before = view;
  wholeLog = whole;
  const answer = await askLatest("fight", { reader: state.reader, fight: chosenFight(), whole_log: wholeLog });
  if (answer === null) return;
  // A change that was answered meanwhile may be newer than this.
  if (view !== before) return load();
  // Someone else has begun a fight beside the one on show.
  const shown = view?.fight?.number;
  if (!chosenFight() && shown !== answer.fight?.number && answer.open_fights.some(({ number }) => number === shown)) return turnTo(shown);
  if (unanswered && answer.last_change === unanswered.name) {
    unanswered = null;
    if (state.tab === "referee") closeDialog();
    accept({ ...answer, notes: [say("saved-after-all")], dice_left: [] });
  } else if (view && drawnIn === state.lang && gist(answer) === gist(view)) {
    // Drawing the same again would take the focus, and close the targets that are on offer.
    noteVersion();
  } else accept(answer);
}

export function turnTo(number) {
  choose(number);
  return load({ whole: false });
}

function accept(answer) {
  const { fight, fight_count, open_fights } = answer;
  const isOneOfSeveral = fight && (fight.number !== fight_count || open_fights.some(({ number }) => number !== fight.number));
  choose(isOneOfSeveral ? fight.number : "");
  if (unanswered?.version !== answer.version) unanswered = null;
  [view, drawnIn] = [answer, state.lang];
  noteVersion();
  pane.draw(answer);
}

function noteVersion() {
  if (state.tab === "referee") update({ version: view.version });
}

/**
 * Saves one change, made to the version on show, and gives the answer. That is null if it is no longer for this page.
 * A change has a name, under which it can be sent again and still be made only once.
 */
export async function change(what, details = {}) {
  if (view === null) return null;
  const [isChosen, wish] = [unchanged(), JSON.stringify([state.file, view.fight?.number, what, details])];
  const sent = unanswered?.wish === wish ? unanswered : { wish, name: `${Date.now()} ${Math.random()}`, version: view.version };
  const fight = String(view.fight?.number ?? "");
  const send = () => ask(what, { version: sent.version, fight, ...details, name: sent.name, reader: state.reader });
  let answer;
  try {
    answer = await send().catch((error) => (error.code === "offline" && isChosen() ? send() : Promise.reject(error)));
  } catch (error) {
    if (error.code === "offline") unanswered = sent;
    if (error.code === "stale" && !unanswered && PLAYS.includes(what) && isChosen() && (await onlyOthersMoved())) return change(what, details);
    if (isChosen()) return refused(error);
  }
  if (answer && unanswered === sent) unanswered = null;
  if (!isChosen()) {
    if (state.tab === "referee") pane.refresh();
    return null;
  }
  if (answer.log) {
    wholeLog = false;
    accept(answer);
  }
  return answer;
}

/** Another master may be playing another fight of the file, which is no reason to lose a tap in this one. */
async function onlyOthersMoved() {
  const own = (shown) => JSON.stringify([shown?.fight, shown?.log]);
  const before = view;
  if (!chosenFight()) return false;
  await pane.refresh();
  return view?.version !== before.version && own(view) === own(before);
}

async function refused(error) {
  if (error.code === "offline") error.message = `${error.message} ${say("unanswered")}`;
  if (error.code === "stale") {
    const lost = unanswered;
    await pane.refresh();
    if (lost && view?.last_change === lost.name) return null;
    error.message = say("stale-move");
  }
  throw error;
}
