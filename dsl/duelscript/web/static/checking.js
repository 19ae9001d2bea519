// What the Write pane tells of the text as typed: its mistakes, the files that it breaks, and an entry's chances.

import { bar } from "./charts.js";
import { byId, el, fill, offer, percent, say } from "./dom.js";
import { mistakeItems } from "./mistakes.js";
import { askingForLatest, state } from "./state.js";

const PAUSE_BEFORE_CHECK = 250;
const askLatest = askingForLatest(["file", "lang", "tab"]);

export class Checker {
  #editor;
  #timer;
  #entries = [];
  #shown = null;
  /** The value of a modifier that was picked for an entry. */
  #picked = new Map();

  constructor(editor) {
    this.#editor = editor;
  }

  wipe() {
    clearTimeout(this.#timer);
    this.#picked.clear();
    this.#showEntries([]);
    this.#showMistakes([], null);
  }

  soon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.now(), PAUSE_BEFORE_CHECK);
  }

  async now() {
    clearTimeout(this.#timer);
    const { text } = this.#editor;
    try {
      await this.#check(text);
    } catch (error) {
      if (text !== this.#editor.text) return;
      // What is on show is not about this text.
      this.#showMistakes([{ severity: "error", message: error.message }], ["warning", say("unchecked")]);
      byId("tiers").classList.add("outdated");
    }
  }

  async #check(text) {
    const asked = async (question, fields) => {
      const answer = await askLatest(question, { text, ...fields });
      return text === this.#editor.text ? answer : null;
    };
    const found = await asked("check");
    if (found === null) return;
    const { diagnostics, entries, words, users = [] } = found;
    if (words) this.#editor.highlight(words);
    // A slip of the finger should not take the bars away, but they must not pass for those of the text as it is.
    byId("tiers").classList.toggle("outdated", entries === null);
    if (entries !== null) this.#showEntries(entries);

    const [all, broken] = [[...diagnostics], []];
    for (const user of diagnostics.some(({ severity }) => severity === "error") ? [] : users) {
      this.#showMistakes(all, broken.length > 0 ? verdict(diagnostics, broken) : ["", say("checking-users")]);
      const errors = (await asked("check-user", { user }))?.diagnostics;
      if (!errors) return;
      if (errors.length > 0) broken.push(user);
      all.push(...errors.filter((one) => !all.some((other) => JSON.stringify(one) === JSON.stringify(other))));
    }
    this.#showMistakes(all, verdict(diagnostics, broken));
  }

  #showMistakes(diagnostics, tag) {
    this.#editor.mark(diagnostics.filter((one) => one.file === state.file && one.line));
    fill(byId("mistakes"), mistakeItems(diagnostics));
    Object.assign(byId("verdict"), { className: `tag ${tag?.[0] ?? ""}`, textContent: tag?.[1] ?? "" });
  }

  #showEntries(entries) {
    [this.#entries, this.#shown] = [entries, undefined];
    this.followCursor();
  }

  /** Shows the tables of the entry that the cursor is in, or else of the first. */
  followCursor() {
    const cursor = this.#editor.line;
    const line = (this.#entries.findLast((entry) => entry.line <= cursor) ?? this.#entries[0])?.line ?? null;
    if (line === this.#shown) return;
    this.#shown = line;
    fill(byId("tiers"), this.#entries.filter((entry) => entry.line === line).map((entry) => this.#table(entry)));
  }

  #table({ name, kind, dice, cases, usual_case, tiers }) {
    const rows = el("div");
    const picker = offer(el("select", { "aria-label": dice }), cases.map((one) => [one, one]), this.#picked.get(name) ?? cases[usual_case]);
    const draw = () => fill(rows, tiers.map((tier) => tierBar(tier, tier.chances[picker.selectedIndex])));
    picker.onchange = () => {
      this.#picked.set(name, picker.value);
      draw();
    };
    draw();
    return el("section.panel.entry", {}, el("div.bar", {}, el("h2", {}, name, " ", el("small", {}, `${kind} · ${dice}`)), cases.length > 1 && picker), rows);
  }
}

function tierBar({ totals, effects, text }, chance) {
  const label = [el("b", {}, totals), " ", effects, text && [" ", el("i", {}, text)]];
  return bar({ label, share: chance ?? 0, shown: chance === undefined ? "—" : percent(chance) });
}

/** The style and the words of the tag. */
function verdict(diagnostics, broken) {
  if (broken.length > 0) return ["error", say("breaks", { files: broken.map((file) => file.split("/").at(-1)).join(", ") })];
  const count = (severity) => diagnostics.filter((one) => one.severity === severity).length;
  const worst = ["error", "warning"].find(count);
  return worst ? [worst, say(`count-${worst}`, { count: count(worst) })] : ["sound", say("no-mistakes")];
}
