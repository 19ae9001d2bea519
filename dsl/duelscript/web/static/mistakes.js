// Lists mistakes, each a button that leads to its place.

import { el, say, withCode } from "./dom.js";
import { page } from "./server.js";

const MOST = 50;

export function mistakeItems(diagnostics, goTo = (found) => page.go({ tab: "write", file: found.file, place: found })) {
  const items = diagnostics.slice(0, MOST).map((found) => {
    const where = found.file === page.file ? say("at-line", found) : `${found.file}:${found.line}`;
    const parts = [el("b", {}, say(found.severity), found.line && ` · ${where}`), el("span", {}, withCode(found.message))];
    const leads = found.line && page.files.includes(found.file);
    const body = leads ? el("button", { type: "button", onclick: () => goTo(found) }, parts) : el("div", {}, parts);
    return el(`li.${found.severity}`, {}, body);
  });
  return [items, diagnostics.length > MOST && el("li.muted", {}, say("more", { count: diagnostics.length - MOST }))];
}
