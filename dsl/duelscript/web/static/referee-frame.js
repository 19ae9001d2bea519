// The parts of the Referee pane that stay while the fight changes.

import { byId, el, fill, say } from "./dom.js";

/** An element that is worded anew when the language changes. */
export const worded = (selector, key, more = {}) => el(selector, { "data-say": key, ...more }, say(key));
const tool = (id) => worded("button", id, { id });
const alertBox = (selector, id, role) => el(selector, { id, role, hidden: true });

export function buildFrame() {
  fill(byId("referee"), heading(), el("div.sides", { id: "sides" }), el("div", { id: "journal-top" }), journal(), turn(), tools());
}

function heading() {
  const reader = el("label.inline", {}, worded("span", "view"), " ", el("select", { id: "reader" }));
  const fights = el("div.open-fights", { id: "open-fights", role: "group", "aria-label": say("open-fights"), "data-label": "open-fights" });
  return el("div.bar.heading", {}, fights, el("h2", { id: "fight-title" }), reader, el("div.bar", { id: "fight-notes" }));
}

function journal() {
  return el(
    "div.panel.journal",
    { id: "journal" },
    el("div.bar", {}, worded("h3", "log"), ["undo", "redo", "copy-post"].map(tool)),
    el("div", { id: "log", role: "region", "aria-label": say("log"), "data-label": "log", tabIndex: 0 }),
    el("div.unseen", { id: "news", role: "status" }),
  );
}

function turn() {
  const dice = el("input", { id: "dice", autocomplete: "off", inputMode: "tel", size: 7 });
  const diceForm = el("form.inline", { id: "dice-form" }, worded("label", "dice-rolled", { htmlFor: "dice" }), dice, worded("button.primary", "enter", { id: "give-dice" }));
  const hint = el("button", { id: "hint", type: "button", hidden: true, "aria-haspopup": "dialog" }, worded("span", "hint"));
  return el(
    "div.panel.turn",
    { id: "turn" },
    el("div.bar", {}, el("h3", { id: "prompt", tabIndex: -1 }), hint, diceForm),
    alertBox("div.alert", "refused", "alert"),
    alertBox("div.alert.mild", "warned", "status"),
    alertBox("div.alert.plain", "noted", "status"),
    el("div", { id: "queued" }),
    el("div", { id: "moves" }),
  );
}

function tools() {
  const ownDice = el("label.tick", {}, el("input", { id: "own-dice", type: "checkbox" }), worded("span", "own-dice"));
  return el(
    "div.tools",
    { id: "tools" },
    el("div.bar", { id: "orders-panel", role: "group", "aria-labelledby": "orders-title" }, worded("h4", "orders", { id: "orders-title" }), tool("override"), el("span", { id: "orders" })),
    el("div.bar", {}, ["pass-phone", "paste-post", "correct", "auto", "new-fight", "all-fights", "characters"].map(tool), ownDice),
  );
}
