// Runs while the rest of the page is still arriving: words the first screen, and shows how much has come.

import { byId } from "static/dom.js";
import { language, words } from "./words.js";

document.documentElement.lang = language();
byId("starting-about").textContent = words("about");
byId("starting-step").textContent = words("reading");

const bar = byId("starting-progress");
const count = () => (bar.value = document.querySelectorAll("[data-part]").length / bar.dataset.parts / 2);
const arrivals = new MutationObserver(count);
arrivals.observe(document.body, { childList: true });
addEventListener("DOMContentLoaded", () => {
  arrivals.disconnect();
  // The page's own script comes last, so a file that was cut short lacks it.
  if (!document.querySelector('[data-part="end"]')) byId("starting-step").textContent = words("cut-short");
});
