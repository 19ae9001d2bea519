// The Write pane: checks as one types, shows the entries' chances, and never loses typed text.

import { byId, el, fill, kept, offer, percent, say, warn } from "./dom.js";
import { Editor } from "./editor.js";
import { mistakeItems } from "./mistakes.js";
import { ask, askingForLatest, page, Refusal } from "./server.js";

const PAUSE_BEFORE_CHECK = 250;
const [askCheck, askRead] = [askingForLatest(), askingForLatest()];

const textWatchers = [];

let editor;
let timer;
let chosenCase;
let saving = Promise.resolve();
/** The open file: its name, and the text and version that the edits started from. */
let open = null;

const draftKey = (file) => `draft ${page.folder} ${file}`;
const isChanged = () => open !== null && editor.text !== open.text;

export function setUp() {
  editor = new Editor({ onEdit, onMove: pointAtEntry, onSave: save });
  byId("save").onclick = save;
  for (const one of byId("views").children) one.onclick = () => showView(one.value);
  byId("save-copy").onclick = saveCopy;
  byId("take-theirs").onclick = takeTheirs;
  addEventListener("beforeunload", (event) => isChanged() && !keepDraft() && event.preventDefault());
}

export async function show({ place } = {}) {
  const saves = saving;
  await saves;
  const saved = await askRead("read");
  if (saved === null) return;
  // A save that was begun meanwhile may be newer than this.
  if (saves !== saving) return show({ place });
  const isSame = open?.file === page.file;
  if (!isSame || !isChanged()) {
    const draft = isSame ? null : kept.get(draftKey(page.file));
    const resumed = draft !== null && draft.text !== saved.text;
    open = { file: page.file, text: saved.text, version: resumed ? draft.version : saved.version };
    editor.show(resumed ? draft.text : saved.text, { undoable: isSame });
  }
  byId("stale").hidden = open.version === saved.version;
  editor.wake();
  showSaved();
  tellWatchers();
  if (place) showText(place);
  await check();
}

/** The chosen file's text as it is typed, saved or not. Null until the editor holds that file. */
export const openText = () => (holds(page.file) ? editor.text : null);

/** Calls `react` after any change to `openText()`, at each key too, and whenever the pane is shown. */
export function watchText(react) {
  textWatchers.push(react);
}

/**
 * Puts `await change(text)` in the text's place, as one step of undo, and saves it. If the file or its text is by then
 * another, it changes nothing and throws a `Refusal`. If only the save fails, the text stays and the pane says why.
 */
export async function editText(change) {
  const [mine, before] = [open, openText()];
  const after = before === null ? null : await change(before);
  if (after === null || mine !== open || openText() !== before) throw new Refusal({ code: "overtaken", message: say("overtaken") });
  editor.show(after, { undoable: true });
  onEdit();
  await save();
}

function tellWatchers() {
  for (const react of textWatchers) react();
}

/** A narrow screen has room for one of "cards" and "text". */
function showView(view) {
  byId("write").dataset.view = view;
  for (const one of byId("views").children) one.setAttribute("aria-pressed", one.value === view);
  editor.wake();
}

/** Brings the text into view, with the cursor at `{line, column}`. */
export function showText(place) {
  showView("text");
  editor.goTo(place);
}

export const holds = (file) => open?.file === file;

/** The other panes work on the saved file, so leaving saves it. False if that was refused. */
export async function leave() {
  return !isChanged() || save();
}

function onEdit() {
  keepDraft();
  showSaved();
  tellWatchers();
  clearTimeout(timer);
  timer = setTimeout(check, PAUSE_BEFORE_CHECK);
}

function keepDraft() {
  return kept.set(draftKey(open.file), isChanged() ? { text: editor.text, version: open.version } : null);
}

function showSaved() {
  byId("saved").textContent = say(isChanged() ? "unsaved" : "saved");
}

/** Saves run one after another, or the second would take the first for somebody else's. */
function save() {
  const done = saving.then(saveNow);
  saving = done.catch(() => false);
  return done;
}

async function saveNow() {
  if (!isChanged()) return true;
  const [mine, text] = [open, editor.text];
  try {
    const { version } = await ask("save", { file: mine.file, text, version: mine.version });
    Object.assign(mine, { text, version });
  } catch (error) {
    if (error.code === "stale") byId("stale").hidden = false;
    else warn(byId("notice"), error.message);
    return false;
  }
  warn(byId("notice"), null);
  keepDraft();
  showSaved();
  return true;
}

async function saveCopy() {
  const { file } = await ask("save-copy", { file: open.file, text: editor.text });
  kept.set(draftKey(open.file), null);
  open = null;
  await page.go({ tab: "write", file });
}

async function takeTheirs() {
  const { text, version } = await ask("read", { file: open.file });
  Object.assign(open, { text, version });
  editor.show(text, { undoable: true });
  keepDraft();
  await show();
}

async function check() {
  if (open?.file !== page.file) return;
  const text = editor.text;
  const found = await askCheck("check", { text });
  if (found === null || text !== editor.text) return;
  const { diagnostics, entries, words } = found;
  editor.mark(diagnostics.filter((one) => one.file === page.file && one.line));
  fill(byId("mistakes"), mistakeItems(diagnostics));
  showVerdict(diagnostics);
  if (words) editor.highlight(words);
  // A slip of the finger should not take the bars away, but they must not pass for those of the text as it is.
  const tiers = byId("tiers");
  tiers.classList.toggle("outdated", entries === null);
  if (entries !== null || tiers.dataset.file !== page.file) showEntries(entries);
  tiers.dataset.file = page.file;
}

function showVerdict(diagnostics) {
  const count = (severity) => diagnostics.filter((one) => one.severity === severity).length;
  const worst = ["error", "warning"].find(count);
  byId("verdict").className = `tag ${worst ?? "sound"}`;
  byId("verdict").textContent = worst ? say(`count-${worst}`, { count: count(worst) }) : say("no-mistakes");
}

function showEntries(entries) {
  const none = entries?.length === 0 && el("p.muted.hint", {}, say("no-tables"));
  fill(byId("tiers"), entries?.map(entryCard), none);
  pointAtEntry();
}

function entryCard(entry) {
  const heading = el("h2", {}, entry.name, el("small", {}, `${entry.kind} · ${entry.dice}`));
  const rows = el("div");
  // Dice with a modifier have other chances for each of its values.
  const cases = offer(el("select", { "aria-label": entry.dice }), entry.cases.map((one) => [one, one]), chosenCase);
  const draw = () => fill(rows, entry.tiers.map((tier) => tierRow(tier, tier.chances[cases.selectedIndex] ?? null)));
  cases.onchange = () => {
    chosenCase = cases.value;
    draw();
  };
  draw();
  return el("section.panel.entry", { "data-line": entry.line }, heading, entry.cases.length > 1 && cases, rows);
}

function tierRow({ totals, effects, text }, chance) {
  const bar = el("span.fill");
  bar.style.width = `${100 * (chance ?? 0)}%`;
  return el(
    "div.tier",
    {},
    el("b", {}, totals),
    el("span", {}, effects, effects && text && " ", text && el("i", {}, text)),
    el("b.chance", {}, chance === null ? "—" : percent(chance)),
    el("span.track", {}, bar),
  );
}

/** Marks the card of the entry under the cursor, and scrolls the column beside the editor to it. */
function pointAtEntry() {
  const cards = [...byId("tiers").querySelectorAll(".entry")];
  const current = cards.findLast((card) => Number(card.dataset.line) <= editor.line);
  const moved = current && !current.classList.contains("current");
  for (const card of cards) card.classList.toggle("current", card === current);
  const column = byId("tiers");
  if (moved && column.scrollHeight > column.clientHeight) current.scrollIntoView({ block: "nearest" });
}
