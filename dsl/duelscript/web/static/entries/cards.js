// The cards of the open game's entries and fighters, by kind, with the ways to add, change, copy and delete one.

import { button, byId, el, fill, language, percent, say, withCode } from "../dom.js";
import { ask, askingForLatest, once, unchanged, watch } from "../state.js";
import { isChanged, openText, watchText } from "../write.js";
import { dropDraft, leftDrafts, openForm } from "./form.js";
import { applyChange, breakage, reread } from "./saving.js";

const PAUSE_AFTER_TYPING = 600;
const askCards = askingForLatest(["file", "lang"]);
const [adding, drafts, shelves] = [el("div.bar.adding", { role: "group" }), el("div.stack"), el("div.stack.shelves")];
const news = el("div.news", { role: "status" });
const search = el("input", { type: "search", autocomplete: "off", oninput: drawShelves });

let kinds = null;
let timer;
/** Whether the text has changed while the cards were out of sight. */
let isBehind = false;
/** The kinds whose bundled entries are unfolded. */
const unfolded = new Set();

export function setUp() {
  fill(byId("entries"), adding, drafts, search, shelves, news);
  wipe();
  watch(["file", "lang"], wipe);
  new ResizeObserver(() => isBehind && refresh()).observe(byId("entries"));
  watchText(() => {
    clearTimeout(timer);
    timer = setTimeout(refresh, kinds === null ? 0 : PAUSE_AFTER_TYPING);
  });
}

function wipe() {
  kinds = null;
  search.value = "";
  search.hidden = true;
  for (const box of [adding, drafts, shelves, news]) fill(box);
}

/** A handler that shows why it failed, as long as its file is still the open one. */
function acting(act) {
  return once(async () => {
    const isChosen = unchanged(["file", "lang"]);
    try {
      await act(isChosen);
    } catch (error) {
      if (isChosen()) tell(el("div.alert", {}, withCode(error.message), closer()));
    }
  });
}

const closer = () => button("button.quiet", "×", () => fill(news), { "aria-label": say("close") });
const tell = (box) => fill(news, box);

async function refresh() {
  clearTimeout(timer);
  const text = openText();
  isBehind = byId("entries").offsetParent === null;
  if (text === null || isBehind) return;
  try {
    const answer = await askCards("entries", { text });
    if (answer === null) return;
    kinds = answer.kinds ?? [];
    draw(answer.kinds === null);
  } catch (error) {
    fill(shelves, el("div.alert", {}, el("p", {}, withCode(error.message)), button("button", say("entries-again"), refresh)));
  }
}

function draw(isBlocked) {
  const add = ({ key, label }) => button("button", `+ ${label}`, opening({ kind: key }), { "aria-label": say("entry-new-title", { kind: label.toLocaleLowerCase() }) });
  fill(adding, kinds.map(add)).ariaLabel = say("entries-add");
  Object.assign(search, { hidden: kinds.length === 0, placeholder: say("entries-search"), ariaLabel: say("entries-search") });
  drawDrafts();
  if (kinds.length > 0) drawShelves();
  else fill(shelves, el("p.muted", {}, say(isBlocked ? "entries-blocked" : "entries-no-system")));
}

function drawDrafts() {
  fill(drafts, leftDrafts().map((draft) =>
    el("div.alert.mild", {}, el("p", {}, say("entry-left", { name: draft.form.names[0] })),
      button("button", say("entry-go-on"), opening(draft)),
      button("button", say("entry-discard"), () => drawDrafts(dropDraft(draft))))));
}

const opening = (subject) => acting(() => openForm(subject, (saved) => (saved ? changed(say("entry-saved", saved), saved.undo, saved.name) : drawDrafts())));

/** Says what was done, with the way back, and shows the card of that name. */
async function changed(words, undo, name) {
  const back = acting(async () => {
    await applyChange(undo);
    await changed(say("entry-undone"));
  });
  // The editor has the change, and says why it could not save it.
  const said = isChanged() ? say("entry-only-in-text") : words;
  tell(el("div.alert.done", {}, el("p", {}, said), undo && button("button", say("entry-undo"), back), closer()));
  search.value = "";
  drawDrafts();
  await refresh();
  const own = [...shelves.querySelectorAll(".card")].find((card) => card.dataset.name === name);
  if (!own || isChanged() || document.querySelector("dialog[open]")) return;
  own.scrollIntoView({ block: "center" });
  if (document.activeElement === document.body) own.querySelector("button").focus({ preventScroll: true });
}

const removing = (kind, { name, shown }) => acting(async (isChosen) => {
  await reread();
  if (!isChosen()) return;
  const { change, breaks } = await ask("entry-remove", { text: openText(), kind, name });
  const remove = async () => changed(say("entry-deleted", { name: shown }), await applyChange(change));
  if (!isChosen()) return;
  if (breaks.length === 0) return remove();
  const choices = [[say("entry-delete-anyway"), acting(remove)], [say("cancel"), () => fill(news)]];
  tell(breakage(say("entry-delete-breaks", { name: shown }), breaks, choices)).firstChild.focus();
});

/** Case and the dots of ё make no difference. */
const folded = (text) => text.toLocaleLowerCase(language()).replaceAll("ё", "е");

function drawShelves() {
  const wanted = folded(search.value).split(/\s+/).filter(Boolean);
  const has = (texts) => wanted.every((word) => folded(texts.join(" ")).includes(word));
  const tiers = (one) => one.tables.flatMap((table) => table.tiers.flatMap(({ effects, text }) => [effects, text]));
  // Those that are found by name come first.
  const found = ({ label, cards }) =>
    new Set([...cards.filter((one) => has(one.names)), ...cards.filter((one) => has([label, ...one.names, one.text, ...one.lines, ...tiers(one)]))]);
  const shown = kinds.map((kind) => shelf(kind, [...found(kind)], wanted.length > 0)).filter(Boolean);
  fill(shelves, shown, shown.length === 0 && el("p.muted", {}, say(wanted.length > 0 ? "entries-not-found" : "entries-none")));
}

function shelf({ key, label }, cards, isSearch) {
  const [own, bundled] = [cards.filter((one) => one.file), cards.filter((one) => !one.file)];
  const drawn = (some) => some.map((one) => card(key, one));
  const inner = el("div.stack");
  const folder = el("details", { open: isSearch || unfolded.has(key) }, el("summary", {}, say("entries-bundled", { count: bundled.length })), inner);
  const show = () => fill(inner, folder.open && drawn(bundled));
  folder.ontoggle = () => show(isSearch || unfolded[folder.open ? "add" : "delete"](key));
  return cards.length > 0 && el("section.stack", {}, el("h2", {}, label), drawn(own), bundled.length > 0 && folder);
}

function card(kind, one) {
  const { name, shown, file } = one;
  const action = (key, act) => button("button.quiet", say(key), act, { "aria-label": `${say(key)}: ${shown}` });
  const aliases = one.names.filter((other) => other !== shown).join(", ");
  return el("article.panel.card", { "data-name": name },
    el("h3", {}, shown, aliases && el("small", {}, aliases)),
    one.text && el("p", {}, el("i", {}, one.text)),
    one.lines.map((line) => el("p", {}, line)),
    one.tables.map((table) => [el("p.muted", {}, [table.dice, table.case].filter(Boolean).join(" · ")), table.tiers.map(tier)]),
    one.mistakes.map((message) => el("p.error", {}, withCode(message))),
    el("div.bar", {},
      file && action("entry-edit", opening({ kind, name })),
      action("entry-duplicate", opening({ kind, like: name })),
      file && action("entry-delete", removing(kind, one))));
}

function tier({ totals, effects, text, chance }) {
  return el("div.odds", {}, el("b", {}, totals), el("span", {}, effects, text && [" ", el("i", {}, text)]), el("b", {}, chance === null ? "—" : percent(chance)));
}
