// What only this page has to say: how its start is going, and that files are not being stored.

import { button, byId, el, fill } from "static/dom.js";
import { language, words } from "./words.js";

const MOST_NAMED = 6;

/** `share` is how much of the start is done. Reading the page was its first half. */
export function showStep(step, share) {
  if (!byId("starting")) return;
  byId("starting-step").textContent = words(step);
  byId("starting-progress").value = share;
}

export function showStored(names) {
  const fights = names.filter((name) => /\.fight$/i.test(name));
  if (fights.length === 0 || !byId("starting")) return;
  const items = fights.slice(0, MOST_NAMED).map((name) => el("li", {}, name));
  fill(byId("starting-stored"), el("p", {}, words("stored", { count: fights.length })), el("ul", {}, items));
}

export function showFailure(message) {
  if (!byId("starting")) return;
  byId("starting-step").textContent = message;
  byId("starting-progress").hidden = true;
}

/** The first screen goes when the page is ready, or has a failure of its own to show. */
export const ended = new Promise((resolve) => {
  new MutationObserver(resolve).observe(document.documentElement, { attributeFilter: ["data-ready"] });
  addEventListener("error", resolve);
}).then(() => byId("starting").remove());

/** It cannot be dismissed, and goes only when `trouble` is null again. */
export function showTrouble(trouble, rescue) {
  const box = byId("unstored");
  const shown = `${trouble} ${language()}`;
  if (box.dataset.shown === shown) return;
  box.dataset.shown = shown;
  box.hidden = !trouble;
  fill(box, trouble && [el("span", {}, words(`storage-${trouble}`)), button("button", words("rescue"), rescue)]);
}
