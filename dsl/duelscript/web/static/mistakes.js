// Lists mistakes, each a button that leads to its place.

import { el, fill, say, withCode } from "./dom.js";
import { go, state } from "./state.js";

const MOST = 50;

export function mistakeItems(diagnostics, goTo = (found) => go({ tab: "write", file: found.file, place: found })) {
  const items = diagnostics.slice(0, MOST).map((found) => {
    const where = found.file === state.file ? say("at-line", found) : `${found.file}:${found.line}`;
    const parts = [el("b", {}, say(found.severity), found.line && ` · ${where}`), el("span", {}, withCode(found.message))];
    const leads = found.line && state.files.includes(found.file);
    const body = leads ? el("button", { type: "button", onclick: () => goTo(found) }, parts) : el("div", {}, parts);
    return el(`li.${found.severity}`, {}, body);
  });
  return [items, diagnostics.length > MOST && el("li.muted", {}, say("more", { count: diagnostics.length - MOST }))];
}

/** Says in the box that the chosen file is loaded through another, or hides the box. */
export function showThrough(box, file) {
  fill(box, file && say("through", { file })).hidden = !file;
}
