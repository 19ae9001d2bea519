// The Print pane: a rulebook or a part of the kit, in a frame that may run no script.

import { byId, el, fill, offer, say } from "./dom.js";
import { download } from "./file-work.js";
import { mistakeItems, showThrough } from "./mistakes.js";
import { askingForLatest, go, state, watch } from "./state.js";

const BOOKS = ["book", "masters-book", "rules-in-short"];
const KIT = ["cards", "loot", "masters-sheet"];

const askLatest = askingForLatest(["file", "lang", "tab"]);

/** The document on show: its `html`, its `frame`, and a promise that it has `loaded`. */
let shown = null;
let onKey;

/** Keys that are pressed inside the frame go to `keyHandler` too. */
export function setUp(keyHandler) {
  onKey = keyHandler;
  byId("document").onchange = byId("cards-for").onchange = byId("packing").onchange = () => {
    wipe();
    go();
  };
  byId("print-now").onclick = print;
  byId("download-paper").onclick = keep;
  watch(["file", "lang", "tab"], wipe);
  // The browser's own menu prints the page, so the frame is let out to its full height.
  addEventListener("beforeprint", () => shown && byId("print").style.setProperty("--full-height", `${fullHeight()}px`));
}

function wipe(...instead) {
  shown = null;
  showWarnings([]);
  fill(byId("sheet"), instead.length > 0 ? instead : el("p.muted", { role: "status" }, say("opening")));
  byId("print-now").disabled = byId("download-paper").disabled = true;
}

function showWarnings(warnings) {
  fill(byId("print-warnings"), mistakeItems(warnings)).hidden = warnings.length === 0;
}

export async function show() {
  const outline = await askLatest("outline");
  if (outline === null) return;
  showThrough(byId("print-through"), outline.through);
  const what = offer(byId("document"), [...BOOKS, ...KIT].map((key) => [key, say(key)])).value;
  const owner = offer(byId("cards-for"), [["", say("everyone")], ...outline.everyone]);
  owner.parentNode.hidden = what !== "cards";
  const packing = offer(byId("packing"), ["full-size", "packed"].map((key) => [key, say(key)]));
  packing.parentNode.hidden = !KIT.includes(what);
  const [whose, how] = [owner.value, packing.value];
  const isStillChosen = () => byId("document").value === what && owner.value === whose && packing.value === how;
  try {
    const paper = await askLatest("paper", { document: what, owner: whose, packed: how === "packed" });
    if (paper === null || !isStillChosen()) return;
    showWarnings(paper.warnings);
    if (paper.html !== shown?.html) present(paper.html, say(what));
  } catch (error) {
    if (!error.diagnostics?.length) throw error;
    if (isStillChosen()) wipe(el("h2", {}, say("mend-first")), el("ul.mistakes", {}, mistakeItems(error.diagnostics)));
  }
}

/** A new frame each time, since a frame that is filled again adds a step to the Back button. */
function present(html, title) {
  const frame = el("iframe", { id: "paper", title, sandbox: "allow-same-origin allow-modals", srcdoc: html });
  const loaded = new Promise((resolve) => (frame.onload = resolve)).then(() => prepare(frame));
  shown = { html, frame, loaded };
  fill(byId("sheet"), frame);
  byId("print-now").disabled = byId("download-paper").disabled = false;
}

function prepare({ contentDocument: paper }) {
  if (!paper) return;
  paper.addEventListener("keydown", onKey);
  // Such a link would otherwise lead to the page around the frame.
  for (const link of paper.querySelectorAll('a[href^="#"]')) link.href = `about:srcdoc${link.getAttribute("href")}`;
  // Cards are as wide as the paper, and a phone is not.
  const fit = paper.documentElement.clientWidth / (paper.body.offsetWidth + 16);
  if (fit < 0.95) paper.head.append(el("style", {}, `@media screen { body { zoom: ${fit}; } }`));
}

/** With room to spare for what a page break pushes down. */
function fullHeight() {
  const { body } = shown.frame.contentDocument;
  return Math.ceil(body.scrollHeight * 1.1);
}

export async function print() {
  const mine = shown;
  await mine?.loaded;
  if (mine && mine === shown) mine.frame.contentWindow.print();
}

function keep() {
  const stem = state.file.split("/").at(-1).replace(/\.[^.]*$/, "");
  download({ name: `${stem} - ${shown.frame.title}.html`, blob: shown.html });
}
