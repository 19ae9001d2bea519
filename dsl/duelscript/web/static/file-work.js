// What the Files menu's dialogs share: a place to work in, lists of names, and bytes in and out of the browser.

import { openDialog } from "./dialog.js";
import { button, byId, el, fill, say, warn, withCode } from "./dom.js";
import { once, Refusal } from "./state.js";
import { offline } from "./transport.js";
import { leave } from "./write.js";

// The server takes 6 MB, and base64 is a third longer than its bytes.
const MOST_MEGABYTES = offline ? 50 : 4;
const MOST_LISTED = 12;
const LINK_LIFE = 60_000;

/**
 * Opens the dialog with room that its work fills in. If another dialog has taken its place by the time that a reply
 * comes, the room is off the page, and the reply is drawn nowhere.
 */
export function openRoom(title) {
  const room = el("div.file-room");
  const alert = el("div.alert", { role: "alert", hidden: true });
  const status = el("p.muted.file-status", { role: "status" });
  openDialog({ title, body: [room, status, alert], submit: () => room.querySelector(".primary")?.click(), stays: true });

  async function attempt(act) {
    warn(alert, null);
    fill(status, say("files-busy"));
    try {
      fill(status, withCode((await act()) ?? ""));
    } catch (error) {
      fill(status);
      // The user has gone on, and must still learn that this was not done.
      warn(isOpen() ? alert : byId("notice"), error.message);
    }
  }

  const isOpen = () => room.isConnected && byId("dialog").open;
  // One action at a time, whichever of the room's buttons it comes from.
  const run = once((_, act) => attempt(act));
  const action = (selector, text, act) => button(selector, text, (event) => run(event, act));

  function show(...body) {
    fill(room, body);
    if (isOpen() && !byId("dialog").contains(document.activeElement)) byId("dialog").querySelector("input, select, button").focus();
  }

  /** Does it at once, and offers it again if the program did not answer. */
  const begin = (act) =>
    attempt(() =>
      act().catch((error) => {
        if (error.code === "offline") show(el("div.bar", {}, action("button.primary", say("files-retry"), act)));
        throw error;
      }),
    );

  return { show, action, begin, isOpen, close: () => isOpen() && byId("dialog").close() };
}

/** A sentence with a list under it, or nothing if the list is empty. */
export function listed(sentence, items, selector = "div") {
  const more = items.length - MOST_LISTED;
  const lines = more > 1 ? [...items.slice(0, MOST_LISTED), say("files-and-more", { count: more })] : items;
  return items.length > 0 && el(selector, {}, el("p", {}, withCode(sentence)), el("ul.file-list", {}, lines.map((line) => el("li", {}, line))));
}

/** All of this works on the saved files, so what is typed is saved first. */
export async function saveTyped() {
  if (!(await leave())) throw new Refusal({ code: "unsaved", message: say("files-unsaved") });
}

/** No types are named, since phones grey out the files whose type they do not know. */
export function pickFiles(multiple, take) {
  const picker = byId("file-picker");
  Object.assign(picker, { multiple, value: "", onchange: () => picker.files.length > 0 && take([...picker.files]) });
  picker.click();
}

/** From `[name, blob]` pairs to what the service takes. */
export function asUploads(files) {
  if (files.reduce((sum, [, blob]) => sum + blob.size, 0) > MOST_MEGABYTES * 2 ** 20) {
    throw new Refusal({ code: "too-large", message: say("bring-too-large", { size: MOST_MEGABYTES }) });
  }
  const read = ([name, blob]) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve({ name, data: reader.result.split("base64,")[1] ?? "" });
      reader.onerror = () => reject(new Refusal({ code: "unreadable", message: say("bring-unreadable", { name }) }));
      reader.readAsDataURL(blob);
    });
  return Promise.all(files.map(read));
}

/** Gives the sentence that says where it went. With any other type, a phone would add `.txt` to a file of ours. */
export function download({ name, data, blob }) {
  const bytes = blob ?? Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
  const type = { html: "text/html", zip: "application/zip" }[name.split(".").at(-1)] ?? "application/octet-stream";
  const href = URL.createObjectURL(new Blob([bytes], { type }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE);
  return say("files-downloaded", { name });
}
