// Puts a change that Python has made into its file, and asks first if it would break something.

import { button, el, say, withCode } from "../dom.js";
import { ask, go, Refusal, state } from "../state.js";
import { editText } from "../write.js";

const MOST_SHOWN = 4;

/** Has the editor take up what was changed elsewhere, so that a change is made on top of that. */
export async function reread() {
  if ((await ask("read")).version !== state.version) await go();
}

/**
 * Changes the file from `before` to `after`, unless it has changed meanwhile. Gives the change that takes this one back.
 * One with no `version` is to the open file, and goes through the editor.
 */
export async function applyChange({ file, version, before, after }) {
  const reverse = { file, version, before: after, after: before };
  if (before === after) return null;
  if (version !== null) {
    const saved = await ask("save", { file, version, text: after });
    go(); // The open file uses that one, so its mistakes may now be others.
    return { ...reverse, ...saved };
  }
  await editText((text) => {
    if (text !== before) throw new Refusal({ code: "stale", message: say("entry-overtaken") });
    return after;
  });
  return reverse;
}

/** The lines that would break, with `choices` of [words, act]. */
export function breakage(title, breaks, choices) {
  const line = ({ file, line: number, text, message }) =>
    el("li", {}, el("b", {}, say("entry-place", { file, line: number ?? "" })), " ", el("code", {}, text), el("small", {}, withCode(message)));
  const more = breaks.length > MOST_SHOWN && el("li", {}, say("entry-and-more", { count: breaks.length - MOST_SHOWN }));
  return el("div.alert.mild.breakage", { role: "alert", tabIndex: -1 },
    el("p", {}, title),
    el("ul", {}, breaks.slice(0, MOST_SHOWN).map(line), more),
    choices.map(([words, act]) => button("button", words, act)));
}
