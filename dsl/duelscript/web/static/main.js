// The shell of the page: its language, the chosen file, and which pane is shown. The address holds the last two.

import { button, byId, el, fill, kept, offer, say, shortcut, speak, warn, withCode } from "./dom.js";
import { offerDrafts } from "./drafts.js";
import * as cards from "./entries/cards.js";
import * as filesMenu from "./files-menu.js";
import { firstVisit } from "./first-visit.js";
import { fromAddress, showPlace } from "./header.js";
import { mistakeItems } from "./mistakes.js";
import { askForNewFile } from "./new-file.js";
import * as print from "./print.js";
import * as referee from "./referee.js";
import { ask, askingForLatest, navigateWith, Refusal, state, unchanged, update, watch } from "./state.js";
import * as weigh from "./weigh.js";
import * as write from "./write.js";

const PANES = { write, referee, weigh, print };
const MOST_RECENT = 20;
const askStart = askingForLatest([]);
const listings = { asked: 0, taken: 0 };

let travelling = Promise.resolve();
let showings = 0;

const isFight = (file) => file?.toLowerCase().endsWith(".fight") ?? false;
const recentFights = () => kept.get(`fights ${state.folder}`) ?? [];
const lastOf = (fights) => recentFights().find((file) => fights.includes(file)) ?? fights[0];

/** False if another language has been chosen meanwhile. */
async function takeUp(lang) {
  const start = await askStart("start", { lang, preferred: navigator.languages });
  if (start === null) return false;
  speak(start.lang, start.wording);
  offer(byId("lang"), start.languages, start.lang);
  update({ lang: start.lang, folder: start.folder, keywords: start.keywords });
  return true;
}

/** Shows a pane and a file. What is left out stays as it is. Quick taps take effect in their order. */
async function go(asked = {}) {
  const wanted = referee.confined(asked);
  const arrival = travelling.then(() => moveTo(wanted));
  travelling = arrival.catch(() => false);
  if (await arrival) await showPane(wanted);
}

/** The header names the file that is on show until the move is made. False if the editor's text could not be saved. */
async function moveTo(wanted) {
  const moves = (wanted.tab ?? state.tab) !== state.tab || (wanted.file ?? state.file) !== state.file;
  if (state.tab) showPlace("replaceState");
  if (moves && state.tab === "write" && !(await write.leave())) return false;
  if (!state.files.includes(wanted.file ?? state.file)) await listFiles();
  const file = await chosenFile(wanted);
  // Something may have been typed while the answers were on their way.
  if (moves && state.tab === "write" && !(await write.leave())) return false;
  const suits = state.tab !== null && !(state.tab === "referee" && wanted.file);
  update({ file, tab: wanted.tab ?? (suits ? state.tab : isFight(file) ? "referee" : "write") });
  if (isFight(file)) kept.set(`fights ${state.folder}`, [...new Set([file, ...recentFights()])].slice(0, MOST_RECENT));
  showPlace(moves && !wanted.arrived ? "pushState" : "replaceState");
  return true;
}

/** Of two listings that cross, the one that was asked for later stands. */
async function listFiles() {
  const turn = ++listings.asked;
  const { files } = await ask("files");
  if (turn < listings.taken) return;
  listings.taken = turn;
  update({ files });
}

/** Only a fight file can be refereed, so asking for that pane with a file of rules goes to a fight that uses it. */
async function chosenFile(wanted) {
  const { files } = state;
  // A file that has gone from the folder stays open while the editor has unsaved text for it.
  const current = files.includes(state.file) || write.isChanged() ? state.file : null;
  const file = files.includes(wanted.file) ? wanted.file : (current ?? lastOf(files.filter(isFight)) ?? files[0] ?? null);
  if (wanted.tab !== "referee" || file === null || isFight(file)) return file;
  return lastOf((await ask("fights", { file })).files) ?? file;
}

/** The pane is drawn while the folder is listed again. */
async function showPane(wanted) {
  const [turn, isChosen] = [++showings, unchanged(["file", "tab", "lang", "reader"])];
  warn(byId("notice"), null);
  const [drawn] = await Promise.allSettled([drawPane(wanted), listFiles()]);
  if (turn !== showings || !isChosen()) return;
  const isGone = state.file === null ? state.files.length > 0 : !state.files.includes(state.file);
  if (isGone && !write.isChanged()) return go();
  showPlace("replaceState");
  if (drawn.status === "rejected") showFailure(drawn.reason);
  await offerDrafts(write.openFile());
}

async function drawPane(wanted) {
  if (state.file === null) return showObstacle(firstVisit());
  if (state.tab === "referee" && !isFight(state.file)) {
    return showObstacle(el("h2", {}, say("not-a-fight")), el("p", {}, say("not-a-fight-about")), button("button.primary", say("new-file"), askForNewFile));
  }
  showOnly(state.tab);
  await PANES[state.tab].show(wanted);
}

function showFailure(error) {
  if (error.diagnostics?.length) {
    showObstacle(el("h2", {}, say("mend-first")), el("ul.mistakes", {}, mistakeItems(error.diagnostics)), PANES[state.tab].wayOut?.());
  } else if (state.tab === "write" && write.openFile()) warn(byId("notice"), error.message);
  else showObstacle(el("h2", {}, say("cannot-open")), el("p", {}, withCode(error.message)), button("button.primary", say("try-again"), () => go()));
}

function showOnly(id) {
  for (const section of document.querySelectorAll("main > section")) section.hidden = section.id !== id;
}

function showObstacle(...body) {
  if (byId("obstacle").firstChild !== body[0]) fill(byId("obstacle"), body);
  showOnly("obstacle");
}

async function chooseLanguage({ target }) {
  const lang = target.value;
  try {
    if (!(await takeUp(lang))) return;
  } catch (error) {
    target.value = state.lang;
    throw error;
  }
  kept.set("lang", lang);
  await go();
}

function onKey(event) {
  const isWriting = state.tab === "write" && write.openFile();
  const acts = { s: write.save, p: printDocument, f: isWriting && write.find, h: isWriting && event.ctrlKey && write.find };
  const act = !event.shiftKey && acts[shortcut(event)];
  if (!act || (byId("dialog").open && act !== write.save)) return;
  event.preventDefault();
  act();
}

async function printDocument() {
  await go({ tab: "print" });
  await print.print();
}

function listen() {
  byId("file").onchange = ({ target }) => go({ file: target.value });
  byId("lang").onchange = chooseLanguage;
  filesMenu.setUp();
  watch(["file", "tab", "lang", "reader"], () => fill(byId("obstacle")));
  watch(["file", "tab"], () => scrollTo(0, 0));
  addEventListener("keydown", onKey);
  addEventListener("hashchange", ({ newURL }) => go({ ...fromAddress(newURL), arrived: true }));
  // The terminal or another tab may have changed the files meanwhile. Coming out of the printed page's frame is no return.
  let wasInFrame = false;
  addEventListener("blur", () => (wasInFrame = document.activeElement?.id === "paper"));
  addEventListener("focus", () => !wasInFrame && !byId("dialog").open && go());
}

addEventListener("unhandledrejection", (event) => {
  warn(byId("notice"), event.reason.message);
  if (event.reason instanceof Refusal) event.preventDefault();
});
navigateWith(go);
await takeUp(kept.get("lang"));
for (const pane of [write, cards, referee, weigh]) pane.setUp();
print.setUp(onKey);
listen();
document.querySelector("header").hidden = false;
await go({ ...fromAddress(location.href), arrived: true });
document.documentElement.dataset.ready = "";
