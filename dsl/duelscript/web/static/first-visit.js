// What an empty folder shows.

import { button, el, say } from "./dom.js";
import { askForNewFile } from "./new-file.js";

/** One element, with its own heading. It fills itself in as its replies come. */
export function firstVisit() {
  const create = button("button.primary", say("new-file"), askForNewFile);
  return el("div.first-visit", {}, el("h2", {}, say("empty-folder")), el("p", {}, say("empty-folder-about")), create);
}
