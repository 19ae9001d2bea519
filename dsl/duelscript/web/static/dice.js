// Dice that were rolled at the table. A move is saved only once its faces and its dice come out even.

import { openDialog } from "./dialog.js";
import { button, byId, el, field, kept, say } from "./dom.js";
import { change, closeDialog, view } from "./fight.js";
import { isOn as isPassing } from "./passing.js";
import { state } from "./state.js";
import { onTap, showResult } from "./tapping.js";

const ownDiceKey = () => `own dice ${state.folder} ${state.file}`;
const rollsOwn = () => byId("own-dice").checked && view.takes_dice && !isPassing();

// What the box held when its faces were last sent.
let sent = null;
const takeFaces = () => (sent = byId("dice").value);

/** Faces for the next roll may be typed while a move is still on its way. */
function typedSinceSending() {
  const [before, now] = [sent, byId("dice").value];
  sent = null;
  return before === null ? "" : now.slice(now.startsWith(before) ? before.length : 0).trim();
}

export function setUpDice() {
  const give = onTap(() => view?.fight?.waiting?.die && giveFaces(takeFaces()));
  byId("dice-form").onsubmit = (event) => {
    event.preventDefault();
    give(event);
  };
  byId("own-dice").onchange = ({ target }) => {
    kept.set(ownDiceKey(), target.checked || null);
    showHint();
  };
}

function showHint() {
  byId("dice").placeholder = view?.takes_dice ? say(rollsOwn() ? "dice-asked" : "dice-hint") : "";
}

export function showDiceForm(waiting) {
  byId("own-dice").checked = kept.get(ownDiceKey()) === true;
  byId("dice-form").hidden = !waiting || (!waiting.die && (!view.takes_dice || isPassing()));
  byId("give-dice").hidden = !waiting?.die;
  // The answer to a change has `notes`. After any other, what is being typed stays.
  if (!waiting || view.notes) byId("dice").value = [...(view?.dice_left ?? []), waiting ? typedSinceSending() : ""].join(" ").trim();
  showHint();
}

export const faceButtons = (faces, handlerFor) => el("div.bar.faces", {}, faces.map((face) => button("button", String(face), handlerFor(face))));

export const giveFaces = (dice) => change("dice", { dice }).then(showResult);

export function playMove(line) {
  return playWith({ line, dice: byId("dice-form").hidden ? "" : takeFaces(), every_die: rollsOwn() });
}

async function playWith(move) {
  const answer = await change("move", move);
  if (answer?.die_wanted) askForFace(move, answer.die_wanted, answer.dice_used);
  else if (answer?.dice_spare) askAboutSpare(move, answer);
  else if (answer) {
    closeDialog();
    showResult();
  }
}

function askForFace(move, wanted, given) {
  const typed = el("input", { autocomplete: "off", inputMode: "tel", value: given.map((face) => `${face} `).join("") });
  let chosen = {};
  const submitWith = (more) => (event) => {
    // The second click of a double click would give the next die the same face.
    if (event.detail > 1) return;
    chosen = more;
    typed.form.requestSubmit();
  };
  const place = wanted.number > 1 || wanted.roll !== wanted.die ? `${say("die-of-roll", wanted)} ` : "";
  openDialog({
    title: say(wanted.shown ? "rolls" : "roll-wanted", { shown: wanted.shown, die: wanted.roll }),
    body: [
      el("p", {}, place, say("not-played-yet")),
      faceButtons(wanted.faces, (face) => submitWith({ face })),
      field(say("faces-so-far"), typed),
      el("div.bar", {}, button("button", say("roll-the-rest"), submitWith({ seed_after: true }))),
    ],
    action: say("enter"),
    stays: true,
    submit() {
      const { face = "", seed_after = false } = chosen;
      chosen = {};
      return playWith({ ...move, dice: `${typed.value} ${face}`, seed_after });
    },
  });
  if (wanted.faces.length === 0) typed.focus();
}

function askAboutSpare(move, { dice_spare, dice_used }) {
  const faces = dice_spare.join(" ");
  openDialog({
    title: say("dice-spare", { faces }),
    body: el("p", {}, say("not-played-yet")),
    action: say("play-without", { faces }),
    stays: true,
    submit: () => playWith({ ...move, dice: dice_used.join(" ") }),
  });
}
