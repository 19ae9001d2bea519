// The Write pane: opens and saves the chosen file, and never loses typed text.

import { Checker } from "./checking.js";
import { byId, say, warn } from "./dom.js";
import { adopt, keepDraft, ownDraft } from "./drafts.js";
import { Editor } from "./editor.js";
import { Finder } from "./finding.js";
import { ask, askingForLatest, go, once, Refusal, state, update, watch } from "./state.js";

const askRead = askingForLatest(["file", "tab"]);
const textWatchers = [];

let editor, finder, checker;
let saving = Promise.resolve();
/**
 * The chosen file, once it has been read: the text and version that the edits started from, and the texts that were
 * sent to be saved and got no reply. Null until then.
 */
let open = null;

export const isChanged = () => open !== null && editor.text !== open.text;

/** The chosen file's text as it is typed, saved or not. Null until the editor holds that file. */
export const openText = () => (open ? editor.text : null);

/** The name of the file that the editor holds, or null. */
export const openFile = () => open?.file ?? null;

/** Calls `react` after any change to `openText()`, at each key too, and whenever the pane is shown. */
export function watchText(react) {
  textWatchers.push(react);
}

export function setUp() {
  editor = new Editor({ onEdit, onMove: () => checker.followCursor() });
  [finder, checker] = [new Finder(editor), new Checker(editor)];
  editor.highlight([]);
  byId("save").onclick = save;
  byId("save-copy").onclick = once(saveCopy);
  byId("take-theirs").onclick = once(takeTheirs);
  byId("open-finder").onclick = find;
  for (const one of byId("views").children) one.onclick = () => showView(one.value);
  for (const way of ["undo", "redo"]) byId(`${way}-edit`).onclick = () => editor.travel(way);
  for (const id of ["indent", "outdent"]) byId(id).onclick = () => editor.indent(id === "outdent");
  // A phone's keyboard would close at each tap.
  for (const id of ["undo-edit", "redo-edit", "indent", "outdent"]) byId(id).onmousedown = (event) => event.preventDefault();
  addEventListener("beforeunload", (event) => isChanged() && !keepText() && event.preventDefault());
  // Another tab may have taken or dropped this one's draft.
  document.addEventListener("visibilitychange", () => isChanged() && keepText());
  watch(["file"], close);
  watch(["lang"], () => checker.wipe());
}

function close() {
  open = null;
  editor.load(null);
  checker.wipe();
  byId("stale").hidden = true;
  showChange();
}

/** `place` is where to put the cursor, and `draft` an unsaved text to go on with. */
export async function show({ place, draft } = {}) {
  const saves = saving;
  await saves;
  const saved = await askRead("read").catch((error) => {
    if (error.code !== "no-such-file" || !isChanged()) throw error;
    return { version: null };
  });
  if (saved === null) return;
  // A save that was begun meanwhile may be newer than this.
  if (saves !== saving) return show({ place, draft });
  const resumed = draft ?? (open ? null : ownDraft(state.file));
  if (!open) {
    editor.load(saved.text);
    open = { file: state.file, ...saved, unanswered: [] };
  } else if (!isChanged() || editor.text === saved.text) take(saved);
  else if (open.unanswered.includes(saved.text)) settle(open, saved);
  if (resumed) {
    adopt(resumed);
    editor.replaceAll(resumed.text);
    settle(open, resumed.text === saved.text ? saved : { text: saved.text, version: resumed.version });
  }
  byId("stale").hidden = open.version === saved.version;
  keepText();
  showChange();
  if (place) showText(place);
  else if (resumed && isChanged()) showView("text");
  checker.now();
}

function take(saved) {
  editor.replaceAll(saved.text);
  settle(open, saved);
}

function settle(opened, { text, version }) {
  Object.assign(opened, { text, version, unanswered: [] });
  if (opened === open) update({ version });
}

/** The other panes work on the saved file, so leaving saves it. False if that was refused. */
export async function leave() {
  while (isChanged()) if (!(await save())) return false;
  return true;
}

/**
 * Puts `await change(text)` in the text's place, as one step of undo, and saves it. If the file or its text is by then
 * another, it changes nothing and throws a `Refusal`. If only the save fails, the text stays and the pane says why.
 */
export async function editText(change) {
  const [mine, before] = [open, openText()];
  const after = before === null ? null : await change(before);
  if (after === null || mine !== open || openText() !== before) throw new Refusal({ code: "overtaken", message: say("overtaken") });
  editor.replaceAll(after);
  onEdit();
  await save();
}

/** A narrow screen has room for one of "cards" and "text". */
function showView(view) {
  byId("write").dataset.view = view;
  for (const one of byId("views").children) one.setAttribute("aria-pressed", one.value === view);
}

/** Brings the text into view, with the cursor at `{line, column}`. */
export function showText(place) {
  showView("text");
  editor.goTo(place);
}

export function find() {
  showView("text");
  finder.open();
}

function onEdit() {
  keepText();
  showChange();
  checker.soon();
}

const keepText = () => keepDraft(open.file, isChanged() ? { text: editor.text, version: open.version } : null);

function showChange() {
  showSaved();
  finder.forget();
  byId("undo-edit").disabled = editor.history.done.length === 0;
  byId("redo-edit").disabled = editor.history.undone.length === 0;
  for (const react of textWatchers) react();
}

function showSaved(key = !open ? "opening" : isChanged() ? "unsaved" : "saved") {
  byId("saved").textContent = say(key);
  byId("save").classList.toggle("primary", isChanged());
}

/** Saves run one after another, or the second would take the first for somebody else's. False if it was refused. */
export function save() {
  const done = saving.then(saveNow);
  saving = done.catch(() => false);
  return done;
}

async function saveNow() {
  if (!isChanged()) return true;
  const mine = open;
  showSaved("saving");
  try {
    await send(mine, editor.text);
    if (mine === open) {
      byId("stale").hidden = true;
      warn(byId("notice"), null);
      keepText();
    }
    return true;
  } catch (error) {
    if (error.code !== "stale") warn(byId("notice"), error.message);
    else if (mine === open) Object.assign(byId("stale"), { hidden: false }).scrollIntoView({ block: "nearest" });
    return false;
  } finally {
    showSaved();
  }
}

/** A file that has changed only through a save of ours, whose reply was lost, has not been changed elsewhere. */
async function send(opened, text) {
  const { file } = opened;
  opened.unanswered.push(text);
  try {
    settle(opened, { text, ...(await ask("save", { file, text, version: opened.version })) });
  } catch (error) {
    const saved = error.code === "stale" ? await ask("read", { file }).catch(() => null) : null;
    if (!opened.unanswered.includes(saved?.text) || saved.version === opened.version) throw error;
    settle(opened, saved);
    if (saved.text !== text) await send(opened, text);
  }
}

async function saveCopy() {
  const [mine, text] = [open, editor.text];
  const { file } = await ask("save-copy", { file: mine.file, text });
  // What was typed meanwhile is not in the copy, and stays where it is.
  if (mine !== open || text !== editor.text) return go();
  keepDraft(mine.file, null);
  close();
  await go({ tab: "write", file });
}

async function takeTheirs() {
  const mine = open;
  const saved = await ask("read", { file: mine.file }).catch((error) => {
    if (error.code !== "no-such-file") throw error;
    return mine;
  });
  if (mine !== open) return;
  take(saved);
  keepText();
  await go();
}
