// "Copy as forum post": copies at once, and shows the text with a choice of format and of how much to tell.

import { openDialog } from "./dialog.js";
import { button, el, field, fill, kept, offer, say, warn } from "./dom.js";
import { askForDialog } from "./fight.js";
import { state } from "./state.js";

const FORMATS = ["bbcode", "markdown", "text", "html"];
const SPANS = ["new", "turn", "round", "fight"];

/** `readers` are [value, text] pairs. A post is for the players unless one fighter's view is on show. */
export async function copyPost(readers) {
  const worded = (prefix, keys) => keys.map((key) => [key, say(`${prefix}-${key}`)]);
  const allowed = readers.filter(([one]) => ["master", one].includes(state.reader) || one === "players");
  const format = offer(el("select"), worded("format", FORMATS), kept.get("post format"));
  const span = offer(el("select"), worded("span", SPANS), kept.get("post span"));
  const audience = offer(el("select"), allowed, state.reader === "master" ? "players" : state.reader);
  const [posts, failure] = [el("div.posts"), el("div.alert", { role: "alert", hidden: true })];
  // The mark of what this dialog has offered as new. Another format of it is no repeat.
  let offered = null;

  /** False if the answer is no longer wanted. */
  async function write() {
    kept.set("post format", format.value);
    kept.set("post span", span.value);
    fill(posts);
    // Each audience has been told so much, and before the last copy so much.
    const key = `copied ${state.folder} ${state.file} ${audience.value}`;
    const [last, earlier] = kept.get(key) ?? ["", ""];
    const ask = (since) => askForDialog("post", { format: format.value, span: span.value, reader: audience.value, since });
    let answer = await ask(last);
    const isRepeat = answer?.is_new === false;
    if (isRepeat && span.value === "new") answer = await ask(earlier);
    if (answer === null) return false;
    const remember = () => isRepeat || kept.set(key, [answer.mark, last]);
    const boxes = answer.posts.map((text, index) => postBox(text, index + 1, answer.posts.length, remember));
    fill(posts, isRepeat && span.value === "new" && offered !== answer.mark && el("p.muted", {}, say("nothing-new")), boxes);
    if (!isRepeat) offered = answer.mark;
    return true;
  }

  if (!(await write())) return;
  for (const select of [format, span, audience]) select.onchange = () => write().then(() => warn(failure, null), (error) => warn(failure, error.message));
  const choices = el("div.choices", {}, field(say("format"), format), field(say("span"), span), field(say("post-for"), audience));
  openDialog({ title: say("post"), body: [choices, failure, posts] });
  posts.querySelector("button").focus();
  posts.querySelector("button").click();
}

function postBox(text, number, count, onCopied) {
  const label = count > 1 ? say("post-number", { number, count }) : say("post-text");
  const box = el("textarea", { readOnly: true, value: text, "aria-label": label, oncopy: onCopied });
  const status = el("span.tag", { role: "status" });
  const copy = button("button.primary", count > 1 ? `${say("copy")}: ${label}` : say("copy"), async () => {
    const copied = await toClipboard(box);
    if (copied) onCopied();
    status.className = `tag ${copied ? "sound" : "warning"}`;
    status.textContent = say(copied ? "copied" : "copy-by-hand");
  });
  return [box, el("div.bar", {}, copy, status)];
}

/** A phone reaches the page over plain HTTP, where the clipboard's own interface is withheld. */
async function toClipboard(box) {
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    box.focus();
    box.setSelectionRange(0, box.value.length);
    return document.execCommand("copy");
  }
}
