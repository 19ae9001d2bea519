// Passing the phone: between turns a curtain shows what is public, and each player lifts it for their own hand alone.

import { openDialog } from "./dialog.js";
import { button, byId, el, fill, kept, keptInTab, say } from "./dom.js";
import { worded } from "./referee-frame.js";
import { go, state, update } from "./state.js";
import { onTap } from "./tapping.js";

// The curtain's button is deaf this long, so that a tap which was meant for a move cannot lift it.
const SETTLING = 700;

/** The file that is being played. It is kept, so that neither a reload nor another tab leads out of the mode. */
let file = null;
/** Not kept: after a reload the curtain is down. */
let holder = null;
let showTo = null;

const key = () => `passing ${state.folder}`;

export const isOn = () => file !== null;
export const isCurtainDown = () => isOn() && holder === null;

/** Where the page may go, given where it was asked to. */
export const confined = (wanted) => (isOn() ? { tab: "referee", file, arrived: true } : wanted);

export function setUp(given) {
  showTo = given;
  const hide = worded("button", "hide-hand", { id: "hide-hand", type: "button", onclick: lower });
  const leave = worded("button", "stop-passing", { type: "button", onclick: askToLeave });
  document.querySelector("main").prepend(el("div.bar", { id: "passing" }, worded("h1", "pass-phone"), hide, leave));
  // A phone that was locked, or put down with another app open, may be picked up by anyone.
  document.addEventListener("visibilitychange", () => document.hidden && holder !== null && lower());
  enter(kept.get(key()) ?? keptInTab.get(key()));
}

function enter(played) {
  file = played;
  for (const storage of [kept, keptInTab]) storage.set(key(), file);
  document.body.classList.toggle("passing", isOn());
  hold(null);
}

function hold(fighter) {
  holder = fighter;
  byId("hide-hand").hidden = holder === null;
}

const reader = () => (holder === null ? "players" : `fighter:${holder}`);

/** To be called before the fight is read: the tab may remember another reader. */
export function keepCurtain() {
  if (isOn()) update({ reader: reader() });
}

function handTo(fighter) {
  hold(fighter);
  scrollTo(0, 0);
  return showTo(reader());
}

const lower = () => handTo(null);

/** Before the first move, any of the openers may be the one. */
export function decisionInHand({ fight }) {
  return [fight?.waiting, ...(fight?.openers ?? [])].find((one) => one?.fighter === holder && !one.die);
}

/** Once whoever holds the phone has nothing more to decide, their view is not drawn. */
export function lowersCurtain(view) {
  const isDone = holder !== null && !decisionInHand(view);
  if (isDone) lower();
  return isDone;
}

export function showCurtain({ waiting, openers }) {
  const lift = (selector, text, { fighter }) => button(selector, text, onTap(() => handTo(fighter)), { disabled: true });
  const others = openers.filter(({ fighter }) => fighter !== waiting.fighter);
  const buttons = [lift("button.primary", say("show-hand", waiting), waiting), ...others.map((one) => lift("button", say("opens-instead", one), one))];
  byId("prompt").textContent = say(waiting.is_question ? "pass-to-answer" : "pass-to-move", waiting);
  fill(byId("moves"), el("div.curtain", {}, el("p", {}, say("curtain-about")), buttons));
  setTimeout(() => buttons.forEach((one) => (one.disabled = false)), SETTLING);
}

export function askToBegin() {
  const submit = () => {
    enter(state.file);
    // The other panes are hidden but may still hold the file's text, and leaving the file wipes them all.
    update({ file: null });
    update({ file, reader: reader() });
    return go();
  };
  openDialog({ title: say("pass-phone"), body: el("p", {}, say("passing-about")), action: say("start"), submit });
}

function askToLeave() {
  const submit = () => {
    enter(null);
    showTo("master");
  };
  openDialog({ title: say("stop-passing"), body: el("p", {}, say("stop-passing-about")), action: say("i-am-master"), submit });
}
