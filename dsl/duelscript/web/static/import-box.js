// The box that takes a pasted list or a spreadsheet: it shows what was understood, and adds that to the game or updates it.

import { button, el, field, fill, offer, say, warn, withCode } from "./dom.js";
import { asUploads, listed, openRoom, pickFiles, saveTyped } from "./file-work.js";
import { ask, go, Refusal, state } from "./state.js";

const PAUSE_BEFORE_PREVIEW = 400;
const TAGS = { added: "sound", taken: "warning", flawed: "error", changed: "warning", same: "muted" };

/** What was typed outlasts a dialog that is closed by mistake. */
let typed = "";

export function openImportBox(chosenFile = null) {
  const [room, file] = [openRoom(say("import-open")), state.file];
  const text = el("textarea", { value: typed, placeholder: say("import-hint"), spellcheck: false });
  const [source, pickers, found] = [el("div.file-room"), el("div.file-room"), el("div.file-room")];
  const [summary, alert] = [el("p", { role: "status" }), el("div.alert", { role: "alert", hidden: true })];
  let blob, choices, timer;
  /** The preview on show, with the fields that it answers. Null while it is behind them. */
  let shown = null;
  let edition = 0;
  let previewing = Promise.resolve();
  const submit = room.action("button.primary", say("import-add"), add);
  const updates = () => choices.taken === "update";

  function take(picked) {
    [blob, choices] = [picked, { columns: [] }];
    const choose = button("button", say("import-choose"), () => pickFiles(false, ([one]) => take(one)));
    const forget = blob && button("button", say("import-forget", blob), () => take(null));
    fill(source, !blob && field(say("import-text"), text), el("div.bar", {}, forget || choose));
    changed(0);
  }

  function changed(pause) {
    [shown, edition] = [null, edition + 1];
    clearTimeout(timer);
    submit.textContent = say(updates() ? "import-update" : "import-add");
    found.classList.add("outdated");
    if (blob || text.value.trim()) timer = setTimeout(() => preview().catch((error) => warn(alert, error.message)), pause);
    else wipe();
  }

  function wipe() {
    for (const part of [pickers, found, summary]) fill(part);
    warn(alert, null);
  }

  /** One is asked for at a time, or a slow phone would work through one for each pause in the typing. */
  function preview() {
    clearTimeout(timer);
    fill(summary, say("files-busy"));
    const mine = edition;
    const done = previewing.then(() => mine === edition && shown === null && previewNow(mine));
    previewing = done.catch(() => {});
    return done;
  }

  async function previewNow(mine) {
    try {
      const fields = { file, ...structuredClone(choices), ...(blob ? { uploads: await asUploads([[blob.name, blob]]) } : { text: text.value }) };
      await saveTyped();
      const answer = await ask("import-preview", fields);
      if (mine !== edition) return;
      shown = { fields, answer };
      draw(answer);
    } catch (error) {
      if (mine !== edition) return;
      wipe();
      throw error.code === "mistakes" ? new Refusal({ message: `${say("import-mend-first")}\n${error.message}` }) : error;
    }
  }

  function draw(answer) {
    const [focused, wasOpen] = [document.activeElement?.name, pickers.querySelector("details")?.open];
    warn(alert, null);
    fill(pickers, pickersFor(answer, choices, wasOpen, () => changed(0)));
    if (focused) pickers.querySelector(`[name="${focused}"]`)?.focus({ preventScroll: true });
    const total = answer.entries.length + answer.more;
    const [some, none] = updates() ? ["import-update-summary", "import-update-nothing"] : ["import-summary", "import-nothing-new"];
    fill(summary, say(answer.count > 0 ? some : none, { count: answer.count, total }));
    fill(found, findings(answer)).classList.remove("outdated");
  }

  async function add() {
    // A tap that comes before its preview adds only what has nothing to be looked at.
    if (shown === null) {
      await preview();
      if (shown === null || needsALook(shown.answer)) return say("import-look-again");
    }
    const { fields, answer } = shown;
    if (answer.count === 0) return found.scrollIntoView({ block: "start" });
    let added;
    try {
      added = await ask("import-add", { ...fields, version: answer.version });
    } catch (error) {
      if (error.code !== "stale") throw error;
      shown = null;
      await Promise.all([preview(), go()]);
      return say("import-look-again");
    }
    if (!blob && typed === fields.text) typed = "";
    const toFight = room.action("button.primary", say("import-to-referee"), () => go({ tab: "referee" }).then(() => void room.close()));
    room.show(listed(say(fields.taken === "update" ? "import-updated" : "import-added", added), added.names), el("p.muted", {}, say("import-added-about")), el("div.bar", {}, toFight));
    await go();
  }

  text.oninput = () => {
    typed = text.value;
    if (!typed.trim()) choices = { columns: [] };
    changed(PAUSE_BEFORE_PREVIEW);
  };
  // Other cells have other columns.
  text.onpaste = () => (choices.columns = []);
  room.show(source, alert, pickers, found, el("div.bar.import-add", {}, summary, submit));
  take(chosenFile);
  if (!blob) text.focus();
}

const needsALook = ({ problems, breaks, columns, entries }) =>
  problems.length + breaks.length > 0 || columns.some((one) => one.unknown) || entries.some((one) => one.state !== "added" || one.problems.length > 0);

function pickersFor(answer, choices, wasOpen, changed) {
  function picker(label, name, pairs, value, set = (chosen) => (choices[name] = chosen)) {
    const select = offer(el("select", { name }), pairs, value);
    select.onchange = () => {
      set(select.value);
      changed();
    };
    return field(label, select);
  }

  function column({ position, heading, sample, offered, holds }) {
    const label = [heading || say("import-column-unheaded", { number: position + 1 }), " ", el("small.muted", {}, sample)];
    return picker(label, `column-${position}`, offered, holds, (chosen) => {
      const length = Math.max(choices.columns.length, position + 1);
      choices.columns = Array.from({ length }, (_, at) => (at === position ? chosen : (choices.columns[at] ?? "")));
    });
  }

  const unknown = answer.columns.filter((one) => one.unknown).length;
  const title = unknown > 0 ? say("import-columns-unknown", { count: unknown }) : say("import-columns");
  const open = wasOpen || unknown > 0 || (answer.count === 0 && answer.taken.length === 0);
  const models = [["", say("import-like-nobody")], ...answer.models.map((name) => [name, name])];
  const sheets = [["", say("import-every-sheet")], ...answer.sheets.map((name) => [name, name])];
  // Another sheet has another kind and other columns.
  const setSheet = (sheet) => Object.assign(choices, { sheet, kind: "", columns: [] });
  return [
    answer.sheets.length > 1 && picker(say("import-sheet"), "sheet", sheets, choices.sheet, setSheet),
    answer.kinds.length > 1 && picker(say("import-kind"), "kind", answer.kinds, answer.kind),
    answer.columns.length > 0 && el("details.import-columns", { open }, el("summary", {}, title), el("div", {}, answer.columns.map(column))),
    answer.models.length > 0 && picker(say("import-like"), "like", models, choices.like),
    answer.taken.length > 0 && picker(say("import-taken"), "taken", answer.taken.map((one) => [one, say(`import-taken-${one}`)]), choices.taken),
  ];
}

function findings({ breaks, problems, told, entries, more }) {
  return [
    breaks.map((one) => el("p.alert", {}, withCode(say("import-breaks", one)))),
    problemList(problems),
    told.map((sentence) => el("p.muted", {}, withCode(sentence))),
    entries.map(entryCard),
    more > 0 && el("p.muted", {}, say("files-and-more", { count: more })),
  ];
}

function entryCard({ kind, name, lines, state: outcome, problems }) {
  const heading = el("div.bar", {}, el("h3", {}, name), el("span.muted", {}, kind), el(`span.tag.${TAGS[outcome]}`, {}, say(`import-state-${outcome}`)));
  return el("section.import-entry", {}, heading, outcome !== "taken" && lines.map((line) => el("p", {}, line)), problemList(problems));
}

function problemList(problems) {
  const item = ({ severity, line, cell, quoted, message }) => {
    const where = el("b", {}, say(severity), line && ` · ${cell ?? say("at-line", { line })}`);
    return el(`li.${severity}`, {}, el("div", {}, where, quoted && el("q", {}, quoted), el("span", {}, withCode(message))));
  };
  return problems.length > 0 && el("ul.mistakes", {}, problems.map(item));
}
