// Whose turn it is, what they may do, and what has been declared ahead.

import { faceButtons, giveFaces, playMove, showDiceForm } from "./dice.js";
import { button, byId, el, fill, say } from "./dom.js";
import { change, view } from "./fight.js";
import { offerHint } from "./hint.js";
import { moveList } from "./moves.js";
import { askForFight } from "./new-fight.js";
import * as passing from "./passing.js";
import { onTap } from "./tapping.js";

export function wipeTurn() {
  byId("prompt").textContent = "…";
  for (const id of ["moves", "queued"]) fill(byId(id));
  showDiceForm(null);
  offerHint(null);
}

export function showTurn() {
  const { fight } = view;
  const waiting = fight?.waiting;
  showQueue(fight?.queued ?? []);
  showDiceForm(waiting);
  offerHint(null);
  if (!waiting) {
    byId("prompt").textContent = fight?.verdict ?? say(fight ? "nobody-can-move" : "no-fight-about");
    fill(byId("moves"), !passing.isOn() && el("div", {}, button("button.primary", say("pick-fighters"), onTap(askForFight))));
  } else if (waiting.die) {
    byId("prompt").textContent = say(waiting.shown ? "rolls" : "roll-wanted", waiting);
    fill(byId("moves"), faceButtons(waiting.faces, (face) => onTap(() => giveFaces(String(face)))));
  } else if (passing.isCurtainDown()) passing.showCurtain(fight);
  else if (passing.isOn()) showChoices(passing.decisionInHand(view), []);
  else showChoices(waiting, fight.openers);
}

function showQueue(queued) {
  const item = ({ fighter, play }, position) => {
    const text = fighter ? `${fighter}: ${play}` : play;
    const withdraw = onTap(() => change("withdraw", { position: String(position) }));
    const way = view.reader === "master" && button("button", say("withdraw"), withdraw, { "aria-label": `${say("withdraw")}: ${text}` });
    return el("li", {}, el("span", {}, text), way);
  };
  fill(byId("queued"), queued.length > 0 && [el("h4", {}, say("queued")), el("ul", {}, queued.map(item))]);
}

function showChoices(decision, openers) {
  const { fighter, shown, chooser, is_question, choices, more_choices } = decision;
  byId("prompt").textContent = chooser ? say("chosen-move", { shown, chooser }) : say(is_question ? "answers" : "moves", { shown });
  offerHint(decision);
  const opener = (one) => {
    const choose = () => {
      showChoices(one, openers);
      byId("moves").querySelector('[aria-pressed="true"]').focus();
    };
    return button("button", one.shown, choose, { "aria-pressed": one.fighter === fighter });
  };
  fill(
    byId("moves"),
    openers.length > 1 && el("div.bar.openers", { role: "group", "aria-label": say("opener") }, el("h4", {}, say("opener")), openers.map(opener)),
    choices.length === 0 && el("p", {}, say(view.reader === "master" ? "no-moves" : "moves-hidden")),
    choices.length > 0 && moveList(decision, ({ line }) => playMove(line)),
    more_choices && el("p", {}, say("more-moves")),
  );
}
