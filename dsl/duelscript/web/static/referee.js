// The Referee pane. It keeps nothing of its own: every change goes to the file, and what is shown is read from it.

import { askForCorrection } from "./corrections.js";
import { button, byId, el, fill, language, offer, say, warn } from "./dom.js";
import { showSides } from "./fighters.js";
import { showLog } from "./log.js";
import { moveRows } from "./moves.js";
import { askForFight, askForLine, askForOverride } from "./orders.js";
import { copyPost } from "./post.js";
import { buildFrame } from "./referee-frame.js";
import { ask, askingForLatest, page } from "./server.js";

const askLatest = askingForLatest();

let view = null;
let viewed = null;
let drawnIn = null;
let wholeLog = false;
let busy = false;

// The tab remembers whose view it shows, so that a reload does not show a player the master's.
const readerKey = () => `reader ${page.folder} ${page.file}`;
const reader = () => sessionStorage.getItem(readerKey()) ?? "master";
const looking = () => ({ reader: reader(), whole_log: wholeLog });

function readers() {
  const fighters = view.everyone.map(([name, shown]) => [`fighter:${name}`, shown]);
  return [["master", say("master")], ["players", say("players")], ...fighters];
}

function showTo(chosen) {
  sessionStorage.setItem(readerKey(), chosen);
  page.go();
}

/** Only the master is told what is wrong with a file, so the list of its mistakes needs a way back to that view. */
export const wayOut = () => reader() !== "master" && button("button", say("see-as-master"), () => showTo("master"));

export function setUp() {
  buildFrame();
  byId("reader").onchange = ({ target }) => showTo(target.value);
  byId("undo").onclick = () => tap("undo");
  byId("redo").onclick = () => tap("redo");
  byId("correct").onclick = () =>
    ask("numbered-lines", looking()).then(
      ({ lines }) => askForCorrection(lines, change),
      (error) => warn(byId("refused"), error.message),
    );
  byId("auto").onclick = () => tap("auto");
  byId("copy-post").onclick = () => copyPost(readers(), reader());
  byId("new-fight").onclick = () => askForFight(view, change);
  byId("override").onclick = () => askForOverride(view, change);
  byId("type-line").onclick = () => askForLine(view, change);
  byId("dice-form").onsubmit = (event) => {
    event.preventDefault();
    if (view.fight?.waiting?.die) tap("dice", { dice: byId("dice").value });
  };
}

export async function show() {
  if (viewed !== page.file) wholeLog = false;
  byId("referee").inert = viewed !== page.file;
  const before = view;
  const answer = await askLatest("fight", looking());
  // A move that was answered meanwhile may be newer than this.
  if (answer !== null && view !== before) return show();
  // Drawing the same again would take the focus, and close the targets that are on offer.
  const gist = (one) => JSON.stringify({ ...one, warnings: null, notes: null, lang: one === view ? drawnIn : language() });
  if (answer === null || (viewed === page.file && gist(answer) === gist(view))) return;
  draw(answer);
}

/** Saves one change, made to the version on show. If the file has moved on, shows it as it is now. */
async function change(what, details = {}) {
  const file = page.file;
  try {
    const answer = await ask(what, { ...details, ...looking(), version: view.version });
    if (file === page.file) draw(answer);
  } catch (error) {
    if (error.code === "stale") {
      await page.go();
      error.message = say("stale-move");
    }
    throw error;
  }
}

/** A change made by a button. A second tap before the answer is dropped: it was meant for buttons that are gone. */
async function tap(what, details) {
  if (busy) return;
  busy = true;
  try {
    await change(what, details);
    byId("dice").value = "";
    // On a phone the button may have been far below the log, which has the result.
    if (byId("log").getBoundingClientRect().top < 0) byId("log").scrollIntoView();
    if (view.fight?.waiting?.die) byId("dice").focus();
    else if (!document.activeElement.matches("button:enabled")) byId("prompt").focus({ preventScroll: true });
  } catch (error) {
    warn(byId("refused"), error.message);
  } finally {
    busy = false;
  }
}

function draw(answer) {
  [view, viewed, drawnIn] = [answer, page.file, language()];
  byId("referee").inert = false;
  const { fight } = view;
  const waiting = fight?.waiting;
  offer(byId("reader"), readers(), view.reader);
  const round = fight && el("small", {}, say("round", fight));
  fill(byId("fight-title"), fight ? (fight.title ?? say("fight-number", fight)) : say("no-fight"), round && " ", round);
  fill(byId("fight-notes"), fight?.notes.map((note) => el("span.tag", {}, note)));
  showSides(fight?.sides ?? [], fight?.openers.length > 1 ? null : waiting?.fighter);
  showTurn(fight);
  showLog(view.log, [page.file, view.reader].join(" "), () => {
    wholeLog = true;
    page.go();
  });
  warn(byId("refused"), null);
  warn(byId("warned"), view.warnings?.join("\n"));
  warn(byId("noted"), view.notes?.join("\n"));
  showQueue(fight?.queued ?? []);
  byId("redo").hidden = !view.can_redo;
  byId("correct").disabled = !fight;
  byId("undo").disabled = !fight;
  byId("copy-post").disabled = !fight;
  byId("auto").disabled = !waiting;
  byId("dice-form").hidden = !waiting;
  byId("give-dice").hidden = !waiting?.die;
  for (const id of ["override", "type-line", "correct"]) byId(id).hidden = view.reader !== "master";
}

function showQueue(queued) {
  const item = ({ fighter, play }) => el("li", {}, `${fighter ?? say("master")}: ${play}`);
  fill(byId("queued"), queued.length > 0 && [el("h4", {}, say("queued")), el("ul", {}, queued.map(item))]);
}

function showTurn(fight) {
  const waiting = fight?.waiting;
  if (!waiting) {
    byId("prompt").textContent = fight?.verdict ?? say("no-fight-about");
    fill(byId("moves"), el("div", {}, button("button.primary", say("pick-fighters"), byId("new-fight").onclick)));
  } else if (waiting.die) {
    byId("prompt").textContent = say(waiting.shown ? "rolls" : "roll-wanted", waiting);
    fill(byId("moves"));
  } else showChoices(waiting, fight.openers);
}

function showChoices({ fighter, shown, chooser, is_question, choices, more_choices }, openers) {
  byId("prompt").textContent = chooser
    ? say("chosen-move", { shown, chooser })
    : say(is_question ? "answers" : "moves", { shown });
  const play = ({ line }) => tap("move", { line, dice: byId("dice").value });
  const opener = (one) => {
    const choose = () => {
      showChoices(one, openers);
      byId("moves").querySelector('[aria-pressed="true"]').focus();
    };
    return button("button", one.shown, choose, { "aria-pressed": one.fighter === fighter });
  };
  fill(
    byId("moves"),
    openers.length > 1 && el("div", { role: "group", "aria-label": say("opener") }, el("h4", {}, say("opener")), el("div.bar", {}, openers.map(opener))),
    moveRows(choices, play),
    more_choices && el("p", {}, say("more-moves")),
    choices.length === 0 && el("p", {}, say(view.reader === "master" ? "no-moves" : "moves-hidden")),
  );
}
