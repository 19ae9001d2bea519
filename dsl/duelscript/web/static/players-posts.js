// The dialog that takes a player's post, and shows how each line is understood before anything is played.

import { openDialog } from "./dialog.js";
import { el, field, fill, offer, say, withCode } from "./dom.js";
import { askForDialog, change, view } from "./fight.js";
import { showResult } from "./tapping.js";

const PAUSE_IN_TYPING = 300;

export function askForPost() {
  const inFight = view.fight?.sides.flat().map(({ name, shown }) => [name, shown]) ?? [];
  const author = offer(el("select"), [["", say("author-unsaid")], ...inFight]);
  const text = el("textarea.post", { required: true, rows: 4, spellcheck: false });
  const readings = el("ul.readings", { "aria-label": say("understood"), "aria-live": "polite" });
  const leaveOut = el("input", { type: "checkbox" });
  const leaving = el("label.tick", { hidden: true }, leaveOut, say("leave-out"));
  const post = () => ({ author: author.value, line: text.value });
  let timer;

  async function read() {
    if (!text.closest("dialog")?.open || !text.value.trim()) return;
    const asked = JSON.stringify(post());
    const answer = await askForDialog("read-post", post()).catch((error) => ({ lines: [{ typed: "", errors: [error.message] }] }));
    if (answer === null || asked !== JSON.stringify(post())) return;
    fill(readings, answer.lines.map(reading));
    leaving.hidden = new Set(answer.lines.map(({ errors }) => errors.length > 0)).size < 2;
  }

  // Leaving lines out is agreed to for the readings on show, and not for those of another text.
  text.oninput = author.onchange = () => {
    fill(readings);
    [leaving.hidden, leaveOut.checked] = [true, false];
    clearTimeout(timer);
    timer = setTimeout(read, PAUSE_IN_TYPING);
  };
  text.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) text.form.requestSubmit();
  };
  openDialog({
    title: say("paste-post"),
    body: [field(say("post-as-written"), text), field(say("author"), author), readings, leaving],
    action: say("play-post"),
    submit: () => change("line", { ...post(), leave_out: leaveOut.checked }).then(showResult),
  });
}

function reading({ typed, written, is_queued, errors }) {
  if (errors.length > 0) return el("li", {}, el("span.tag.error", {}, say("not-understood")), ` ${typed}`, el("p.muted", {}, withCode(errors.join(" "))));
  return el("li", {}, el(`span.tag.${is_queued ? "warning" : "sound"}`, {}, say(is_queued ? "will-wait" : "will-play")), ` ${written}`);
}
