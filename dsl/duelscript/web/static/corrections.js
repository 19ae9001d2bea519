// The master's dialog for a mistake further up: amend a line, or take back all that follows it.

import { button, el, field, offer, say, warn } from "./dom.js";
import { openDialog } from "./dialog.js";
import { askForDialog, change } from "./fight.js";
import { once } from "./state.js";

export async function askForCorrection() {
  const answer = await askForDialog("numbered-lines");
  if (answer === null) return;
  // The numbers are those of this version.
  const { lines, version } = answer;
  const numbered = lines.map(([number, text]) => [String(number), `${number}. ${text}`]);
  const which = offer(el("select"), numbered, numbered.at(-1)?.[0]);
  const text = el("textarea", { required: true, rows: 2, spellcheck: false });
  const refused = el("div.alert", { role: "alert", hidden: true });
  which.onchange = () => (text.value = lines[which.selectedIndex]?.[1] ?? "");
  which.onchange();
  const undoTo = () =>
    change("undo-to", { number: which.value, version }).then(
      () => which.closest("dialog")?.close(),
      (error) => warn(refused, error.message),
    );
  openDialog({
    title: say("correct"),
    body: [
      field(say("line"), which),
      field(say("new-text"), text),
      el("p.muted", {}, say("correct-about")),
      el("div.bar", {}, button("button", say("undo-to"), once(undoTo))),
      refused,
    ],
    action: say("amend"),
    submit: () => change("amend", { number: which.value, text: text.value, version }),
  });
}
