// The shell of the page: its language, the chosen file, and which pane is shown. The address holds the last two.

import { button, byId, el, fill, kept, offer, say, speak, warn, withCode } from "./dom.js";
import * as filesMenu from "./files-menu.js";
import { firstVisit } from "./first-visit.js";
import { mistakeItems } from "./mistakes.js";
import { askForNewFile } from "./new-file.js";
import * as print from "./print.js";
import * as referee from "./referee.js";
import { ask, navigateWith, Refusal, state as page, update } from "./state.js";
import * as weigh from "./weigh.js";
import * as write from "./write.js";

const PANES = { write, referee, weigh, print };

let tab = null;
let travelling = Promise.resolve();

const isFight = (file) => file.toLowerCase().endsWith(".fight");
const address = (name) => `#${name}/${encodeURIComponent(page.file ?? "")}`;

function fromAddress(href) {
  const [name, file] = new URL(href).hash.slice(1).split("/");
  try {
    return { tab: Object.hasOwn(PANES, name) ? name : undefined, file: decodeURIComponent(file ?? "") || undefined };
  } catch {
    return {};
  }
}

async function takeUp(lang) {
  const start = await ask("start", { lang, preferred: navigator.languages });
  speak(start.lang, start.wording);
  offer(byId("lang"), start.languages, start.lang);
  update({ lang: start.lang, folder: start.folder, keywords: start.keywords });
}

/** Shows a pane and a file. What is left out stays as it is. Quick taps take effect in their order. */
async function go(wanted = {}) {
  const arrival = travelling.then(() => moveTo(wanted));
  travelling = arrival.catch(() => false);
  if (await arrival) await showPane(wanted);
}

/** False if the editor's text could not be saved, and so stays on show. */
async function moveTo(wanted) {
  const moves = (wanted.tab ?? tab) !== tab || (wanted.file ?? page.file) !== page.file;
  if (moves && tab === "write" && !(await write.leave())) {
    showPlace("replaceState");
    return false;
  }
  update({ files: (await ask("files")).files });
  update({ file: chosenFile(wanted) });
  if (wanted.tab) tab = wanted.tab;
  else if (tab === null || (tab === "referee" && wanted.file)) tab = isFight(page.file ?? "") ? "referee" : "write";
  update({ tab });
  showPlace(moves && !wanted.arrived ? "pushState" : "replaceState");
  return true;
}

/** Only a fight file can be refereed, so asking for that pane with a file of rules goes to the last fight file. */
function chosenFile(wanted) {
  const last = kept.get(`fight ${page.folder}`);
  const fight = page.files.includes(last) ? last : page.files.find(isFight);
  // A file that has gone from the folder stays open in the editor, whose text may be the only copy.
  const current = page.files.includes(page.file) || tab === "write" ? page.file : null;
  const file = page.files.includes(wanted.file) ? wanted.file : (current ?? fight ?? page.files[0] ?? null);
  const chosen = wanted.tab === "referee" && file && !isFight(file) ? (fight ?? file) : file;
  if (chosen && isFight(chosen)) kept.set(`fight ${page.folder}`, chosen);
  return chosen;
}

function showPlace(how) {
  history[how](null, "", address(tab));
  document.title = [page.file, "duelscript"].filter(Boolean).join(" · ");
  const files = [...new Set([...page.files, page.file].filter(Boolean))];
  offer(byId("file"), files.map((file) => [file, file]), page.file).hidden = files.length === 0;
  for (const [index, link] of document.querySelectorAll("nav a").entries()) {
    const name = Object.keys(PANES)[index];
    link.href = address(name);
    link.setAttribute("aria-current", name === tab ? "page" : "false");
  }
}

async function showPane(wanted) {
  warn(byId("notice"), null);
  const create = button("button.primary", say("new-file"), askForNewFile);
  if (page.file === null) {
    fill(byId("obstacle"), firstVisit());
    return showOnly("obstacle");
  }
  if (tab === "referee" && !isFight(page.file)) {
    return showObstacle(say("not-a-fight"), el("p", {}, say("not-a-fight-about")), create);
  }
  const shown = tab;
  showOnly(shown);
  try {
    await PANES[shown].show(wanted);
  } catch (error) {
    if (shown !== tab) return;
    if (error.diagnostics?.length) {
      const list = el("ul.mistakes", {}, mistakeItems(error.diagnostics));
      showObstacle(say("mend-first"), list, PANES[tab].wayOut?.());
    } else if (tab === "write" && write.holds(page.file)) warn(byId("notice"), error.message);
    else showObstacle(say("cannot-open"), el("p", {}, withCode(error.message)));
  }
}

function showOnly(id) {
  for (const section of document.querySelectorAll("main > section")) section.hidden = section.id !== id;
}

function showObstacle(title, ...body) {
  fill(byId("obstacle"), el("h2", {}, title), body);
  showOnly("obstacle");
}

function listen() {
  byId("file").onchange = ({ target }) => go({ file: target.value });
  filesMenu.setUp();
  byId("lang").onchange = async ({ target }) => {
    kept.set("lang", target.value);
    await takeUp(target.value);
    await go();
  };
  addEventListener("hashchange", ({ newURL }) => go({ ...fromAddress(newURL), arrived: true }));
  // The terminal or another tab may have played meanwhile.
  addEventListener("focus", () => ["write", "referee"].includes(tab) && !byId("dialog").open && go());
}

addEventListener("unhandledrejection", (event) => {
  warn(byId("notice"), event.reason.message);
  if (event.reason instanceof Refusal) event.preventDefault();
});
navigateWith(go);
await takeUp(kept.get("lang"));
for (const pane of Object.values(PANES)) pane.setUp();
listen();
document.querySelector("header").hidden = false;
await go({ ...fromAddress(location.href), arrived: true });
document.documentElement.dataset.ready = "";
