// One form in its dialog. What is typed is kept in the browser until it is saved or thrown away.

import { button, el, fill, kept, offer, percent, say, withCode } from "../dom.js";
import { ask, askingForLatest, once, state, unchanged, watch } from "../state.js";
import { openText } from "../write.js";
import { formBody } from "./fields.js";
import { applyChange, breakage, reread } from "./saving.js";
import { notesFor, showTotals } from "./table.js";

const PAUSE_BEFORE_CHECK = 120;

const askForm = askingForLatest(["file", "lang", "tab"]);
const prefix = () => `form ${state.folder} ${state.file} `;
const draftKey = ({ kind, name, like }) => prefix() + JSON.stringify([kind, name ?? "", like ?? ""]);

let dialog = null;
watch(["file", "lang", "tab"], () => dialog?.close());

/** The open file's forms that were left half filled in. */
export const leftDrafts = () => kept.keys(prefix()).map(kept.get).filter((draft) => draft?.form);

export const dropDraft = (draft) => kept.set(draftKey(draft), null);

/** `subject` has a `kind`, and a `name` to edit or one to be `like`. `done` is given `{name, undo}` after a save, and else nothing. */
export async function openForm(subject, done) {
  const { kind, name = "", like = "" } = subject;
  const left = kept.get(draftKey(subject));
  let opened;
  try {
    opened = await askForm("entry-form", { text: openText(), kind, name, like });
  } catch (error) {
    // What the draft was made from is gone, so it goes on as a new one.
    if (!left || error.code !== "entry-changed") throw error;
    opened = await askForm("entry-form", { text: openText(), kind });
  }
  if (opened === null) return;
  dialog?.close();
  const { schema, form: was, home, stamp } = opened;
  new Form({ kind, name, like, home, stamp, form: structuredClone(was), ...left, was, schema }, done);
}

class Form {
  #askCheck = askingForLatest(["file", "lang", "tab"]);
  #isChosen = unchanged(["file"]);
  #edits = 0;
  #timer;
  #checked = null;
  #saved;

  constructor(draft, done) {
    this.draft = draft;
    this.key = draftKey(draft);
    this.body = formBody(draft, () => this.changed());
    this.verdict = el("div.verdict");
    this.save = once(() => this.saveNow());
    const title = say(draft.name ? "entry-edit-title" : "entry-new-title", { kind: draft.schema.kind.toLocaleLowerCase() });
    const onsubmit = (event) => event.preventDefault();
    const discard = button("button", say("cancel"), () => this.discard());
    this.saveButton = button("button.primary", say("save"), this.save);
    this.box = el("dialog.entry-form", { "aria-labelledby": "entry-title" },
      el("form", { onsubmit, noValidate: true },
        el("header", {}, el("h2", { id: "entry-title", tabIndex: -1 }, title), button("button.remove", "×", (event) => this.putAside(event), { "aria-label": say("entry-put-aside") })),
        el("div.scroll", {}, this.body),
        el("div", {}, el("div.verdict", {}, notesFor("")), this.verdict),
        el("footer.bar.ends", {}, el("span.tag", { role: "status" }), discard, this.saveButton)));
    this.box.oncancel = (event) => this.putAside(event);
    this.box.onclose = () => {
      clearTimeout(this.#timer);
      this.box.remove();
      if (dialog === this.box) dialog = null;
      if (this.#isChosen()) done(this.#saved);
    };
    document.body.append((dialog = this.box));
    this.box.showModal();
    const name = this.box.querySelector("[name=name]");
    if (draft.name) this.box.querySelector("h2").focus();
    else {
      name.focus();
      name.select();
    }
    this.check();
  }

  get isChanged() {
    return JSON.stringify(this.draft.form) !== JSON.stringify(this.draft.was);
  }

  get fields() {
    const { kind, name, home, stamp, form } = this.draft;
    return { text: openText(), kind, name, home, stamp, form };
  }

  /** False if the browser has refused to keep it. */
  keep() {
    const { was, schema, ...own } = this.draft;
    return kept.set(this.key, this.isChanged ? own : null);
  }

  putAside(event) {
    event.preventDefault();
    if (this.keep()) this.box.close();
    else this.discard();
  }

  changed() {
    this.#edits += 1;
    this.keep();
    fill(this.verdict);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.check(), PAUSE_BEFORE_CHECK);
  }

  async check() {
    const edits = this.#edits;
    const isCurrent = () => edits === this.#edits && this.box.open;
    try {
      const checked = await this.#askCheck("entry-check", this.fields);
      if (checked === null || !isCurrent()) return;
      this.#checked = checked;
      if (checked.totals) showTotals(this.body, this.draft.form, checked.totals, () => this.changed());
      this.body.querySelector(".written").textContent = checked.lines.join("\n");
      this.showMistakes(checked.mistakes);
      this.showChances();
    } catch (error) {
      if (isCurrent()) this.showRefusal(error);
    }
  }

  showMistakes(mistakes) {
    const boxes = [...this.box.querySelectorAll(".notes")];
    const boxOf = ({ part }) => boxes.find((box) => box.dataset.part === part) ?? boxes.at(-1);
    for (const box of boxes) {
      const own = mistakes.filter((one) => boxOf(one) === box);
      const shown = JSON.stringify(own.map((one) => one.message));
      // A live region is read out again whenever it is filled.
      if (box.dataset.shown !== shown) fill(box, own.map((one) => el(`p.${one.severity}`, {}, withCode(one.message))));
      box.dataset.shown = shown;
      if (own.length > 0 && box.closest("details")) box.closest("details").open = true;
    }
    const count = mistakes.filter((one) => one.severity === "error").length;
    Object.assign(this.box.querySelector("footer .tag"), { className: "tag error", textContent: count ? say("count-error", { count }) : "" });
  }

  showChances() {
    const { cases, chances, sentences, usual_case: usual } = this.#checked;
    for (const line of this.body.querySelectorAll(".sentence")) line.textContent = sentences[line.dataset.sentence] ?? "";
    const select = this.body.querySelector(".cases");
    if (!select) return;
    select.onchange = () => this.showChances((select.dataset.chosen = select.value));
    offer(select, cases.map((one) => [one, one]), select.dataset.chosen ?? cases[usual]).hidden = cases.length < 2;
    for (const row of this.body.querySelectorAll(".row")) {
      const chance = chances[row.dataset.row]?.[select.selectedIndex];
      row.querySelector(".chance").textContent = chance === undefined ? "—" : percent(chance);
      row.querySelector(".fill").style.width = `${100 * (chance ?? 0)}%`;
    }
  }

  tell(box) {
    fill(this.verdict, box);
  }

  /** An entry that was changed elsewhere is never overwritten. The form's values can still become a new one. */
  showRefusal(error) {
    const asNew = () => {
      kept.set(this.key, null);
      this.key = draftKey(Object.assign(this.draft, { like: this.draft.name, name: "", stamp: "" }));
      this.changed();
    };
    const offered = error.code === "entry-changed" && this.draft.name && button("button", say("entry-as-new"), asNew);
    this.tell(el("div.alert", { role: "alert" }, el("p", {}, withCode(error.message)), offered));
  }

  async saveNow({ despiteBreaks = false } = {}) {
    clearTimeout(this.#timer);
    const edits = ++this.#edits;
    this.saveButton.ariaBusy = "true";
    try {
      await reread();
      if (!this.box.open) return;
      const { mistakes, change, breaks } = await ask("entry-write", this.fields);
      if (!this.box.open) return;
      // What was typed meanwhile belongs in the file too.
      if (edits !== this.#edits) return await this.saveNow();
      this.showMistakes(mistakes);
      if (!change) return this.box.querySelector(".notes .error").scrollIntoView({ block: "center" });
      if (breaks.length > 0 && !despiteBreaks) return this.askAbout(breaks);
      this.body.inert = true;
      this.#saved = { name: this.draft.form.names[0], undo: await applyChange(change) };
      kept.set(this.key, null);
      this.box.close();
    } catch (error) {
      this.showRefusal(error);
    } finally {
      this.body.inert = false;
      this.saveButton.ariaBusy = null;
    }
  }

  askAbout(breaks) {
    const { name, was, form } = this.draft;
    const lost = name ? was.names.filter((one) => !form.names.includes(one)) : [];
    const keepNames = once(() => {
      form.names.push(...lost);
      this.body.replaceWith((this.body = formBody(this.draft, () => this.changed())));
      this.changed();
      return this.saveNow();
    });
    const choices = [[say("entry-save-anyway"), once(() => this.saveNow({ despiteBreaks: true }))]];
    if (lost.length > 0) choices.unshift([say("entry-keep-name"), keepNames]);
    this.tell(breakage(say(lost.length > 0 ? "entry-rename-breaks" : "entry-change-breaks", { name: lost[0] }), breaks, choices));
  }

  /** Cancel stands beside Save, so it asks before it throws work away. */
  discard() {
    const drop = () => {
      kept.set(this.key, null);
      this.box.close();
    };
    if (!this.isChanged) return drop();
    this.tell(el("div.alert.mild", { role: "alert" }, el("p", {}, say("entry-discard-about")), button("button", say("entry-discard"), drop), button("button", say("entry-go-on"), () => fill(this.verdict))));
  }
}
