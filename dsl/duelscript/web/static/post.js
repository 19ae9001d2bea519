// "Copy as forum post": copies at once, and shows the text with a choice of format and of how much to tell.

import { button, el, field, fill, kept, offer, say } from "./dom.js";
import { openDialog } from "./dialog.js";
import { ask } from "./server.js";

const FORMATS = ["bbcode", "markdown", "text", "html"];
const SPANS = ["turn", "round", "fight"];

/** `readers` are [value, text] pairs. A post is for the players unless one fighter's view is on show. */
export async function copyPost(readers, reader) {
  const worded = (prefix, keys) => keys.map((key) => [key, say(`${prefix}-${key}`)]);
  const format = offer(el("select"), worded("format", FORMATS), kept.get("post format"));
  const span = offer(el("select"), worded("span", SPANS), kept.get("post span") ?? "fight");
  const audience = offer(el("select"), readers, reader === "master" ? "players" : reader);
  const posts = el("div.posts");

  async function write() {
    kept.set("post format", format.value);
    kept.set("post span", span.value);
    const answer = await ask("post", { format: format.value, span: span.value, reader: audience.value });
    fill(posts, answer.posts.map((text, index) => postBox(text, index + 1, answer.posts.length)));
  }

  await write();
  for (const select of [format, span, audience]) select.onchange = write;
  const choices = el("div.choices", {}, field(say("format"), format), field(say("span"), span), field(say("post-for"), audience));
  openDialog({ title: say("post"), body: [choices, posts] });
  posts.querySelector("button").focus();
  posts.querySelector("button").click();
}

function postBox(text, number, count) {
  const label = count > 1 ? say("post-number", { number, count }) : say("post-text");
  const box = el("textarea", { readOnly: true, value: text, "aria-label": label });
  const status = el("span.tag", { role: "status" });
  const copy = button("button.primary", count > 1 ? `${say("copy")}: ${label}` : say("copy"), async () => {
    const copied = await toClipboard(box);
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
    box.select();
    return document.execCommand("copy");
  }
}
