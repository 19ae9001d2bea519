// Keeps every unsaved text in the browser, each under a key of its own, and offers those that this tab is not editing.

import { openDialog } from "./dialog.js";
import { button, byId, el, fill, kept, keptInTab, say, warn } from "./dom.js";
import { ask, go, once, state } from "./state.js";

const prefix = () => `draft ${state.folder} `;
const ownKey = (file) => `own draft ${state.folder} ${file}`;
const newKey = () => prefix() + crypto.getRandomValues(new Uint32Array(2)).join("-");
// The first release kept one draft for a file, under the file's name.
const draftAt = (key) => kept.get(key) && { file: key.slice(prefix().length), ...kept.get(key), key };

/** The keys that this page writes to, by file. A duplicated tab inherits the tab's storage, but not these. */
const writing = new Map();
let offers = 0;

/** Keeps `{text, version}` as this page's draft of the file, or with null drops it. Tells whether that worked. */
export function keepDraft(file, draft) {
  if (!writing.has(file)) writing.set(file, newKey());
  keptInTab.set(ownKey(file), draft && writing.get(file));
  return kept.set(writing.get(file), draft && { ...draft, file, time: Date.now() });
}

/** What this tab was typing in the file before a reload, or null. */
export function ownDraft(file) {
  const key = keptInTab.get(ownKey(file));
  return key && draftAt(key);
}

/** Makes it this page's own. One that the page had for that file is left to be offered. */
export function adopt({ key, file, text, version }) {
  writing.delete(file);
  if (keepDraft(file, { text, version })) kept.set(key, null);
}

/** Lists the drafts above the pane. One that equals its file, or another draft, is dropped. */
export async function offerDrafts(openFile) {
  const turn = ++offers;
  const offered = [];
  for (const key of kept.keys(prefix()).filter((one) => one !== writing.get(openFile))) {
    const draft = draftAt(key);
    if (!draft) continue;
    const saved = state.files.includes(draft.file) ? await ask("read", { file: draft.file }).catch(() => null) : null;
    if (turn !== offers) return;
    if (kept.get(key)?.text !== draft.text || key === writing.get(state.file)) continue;
    const isTwin = offered.some(({ file, text }) => file === draft.file && text === draft.text);
    if (saved?.text === draft.text || isTwin) kept.set(key, null);
    else offered.push(draft);
  }
  const item = (draft) => el("li", {}, el("span", {}, say("draft-of", draft)), button("button", say("draft-look"), () => lookAt(draft, openFile)));
  fill(byId("drafts"), offered.map(item)).hidden = offered.length === 0;
  document.querySelector("nav a").classList.toggle("dotted", offered.length > 0);
}

function lookAt(draft, openFile) {
  const alert = el("div.alert", { role: "alert", hidden: true });
  const action = (selector, key, act) =>
    button(selector, say(key), once(async () => {
      try {
        await act();
        byId("dialog").close();
        await offerDrafts(openFile);
      } catch (error) {
        warn(alert, error.message);
      }
    }));
  // Its own tab may have gone on typing since it was listed.
  const drop = () => kept.get(draft.key)?.text === draft.text && kept.set(draft.key, null);
  async function saveCopy() {
    const { file } = await ask("save-copy", { file: draft.file, text: draft.text });
    drop();
    await go({ tab: "write", file });
  }
  const exists = state.files.includes(draft.file);
  const typedAt = draft.time && new Date(draft.time).toLocaleString(state.lang, { dateStyle: "long", timeStyle: "short" });
  openDialog({
    title: say("draft-of", draft),
    body: [
      el("p.muted", {}, typedAt && `${typedAt}. `, say(exists ? "draft-about" : "draft-orphan")),
      el("textarea", { value: draft.text, readOnly: true, "aria-label": say("editor") }),
      alert,
      el("div.bar", {},
        exists && action("button.primary", "draft-open", () => go({ tab: "write", file: draft.file, draft: draftAt(draft.key) ?? draft })),
        action(exists ? "button" : "button.primary", "draft-copy", saveCopy),
        action("button", "draft-drop", drop)),
    ],
  });
}
