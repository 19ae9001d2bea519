// The parts of the Referee pane that stay while the fight changes.

import { byId, el, fill, say } from "./dom.js";

/** An element that is worded anew when the language changes. */
const worded = (selector, key, more = {}) => el(selector, { "data-say": key, ...more }, say(key));
const tool = (id, key = id) => worded("button", key, { id });

export function buildFrame() {
  const dice = el("input", { id: "dice", autocomplete: "off", inputMode: "tel", size: 7, placeholder: say("dice-hint"), "data-hint": "dice-hint" });
  fill(
    byId("referee"),
    el(
      "div.bar.heading",
      {},
      el("h2", { id: "fight-title" }),
      el("label.inline", {}, worded("span", "view"), " ", el("select", { id: "reader" })),
      el("div.bar", { id: "fight-notes" }),
    ),
    el("div.sides", { id: "sides" }),
    el(
      "div.panel.journal",
      {},
      el("div.bar", {}, worded("h3", "log"), tool("undo"), tool("redo"), tool("copy-post")),
      el("div", { id: "log", role: "region", "aria-label": say("log"), "data-label": "log", tabIndex: 0 }),
      el("div.unseen", { id: "news", role: "status" }),
    ),
    el(
      "div.panel.turn",
      {},
      el(
        "div.bar",
        {},
        el("h3", { id: "prompt", tabIndex: -1 }),
        el("form.inline", { id: "dice-form" }, worded("label", "dice-rolled", { htmlFor: "dice" }), dice, worded("button.primary", "enter", { id: "give-dice" })),
      ),
      el("div.alert", { id: "refused", role: "alert", hidden: true }),
      el("div.alert.mild", { id: "warned", role: "status", hidden: true }),
      el("div.alert.plain", { id: "noted", role: "status", hidden: true }),
      el("div", { id: "moves" }),
      el("div", { id: "queued" }),
    ),
    el("div.bar.tools", {}, ["override", "type-line", "correct", "auto", "new-fight"].map((id) => tool(id))),
  );
}
