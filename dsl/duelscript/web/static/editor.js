// The editor: the browser's own textarea, so that every keyboard works as it does elsewhere, over coloured lines.

import { ColouredText } from "./coloured-text.js";
import { byId, shortcut } from "./dom.js";
import { highlighter } from "./highlighting.js";
import { state } from "./state.js";
import { History } from "./undo.js";

const INDENT = "    ";
const TYPING = ["insertText", "insertCompositionText", "deleteContentBackward", "deleteContentForward"];

export class Editor {
  area = byId("text");
  text = "";
  history = new History();
  #coloured = new ColouredText(byId("editor"));
  #words = null;
  /** Whoever has only tabbed into the editor can tab out of it again. */
  #takesTab = false;
  #isInserting = false;
  #onEdit;
  #onMove;

  constructor({ onEdit, onMove }) {
    const { area } = this;
    [this.#onEdit, this.#onMove] = [onEdit, onMove];
    area.before(this.#coloured.node);
    area.addEventListener("input", ({ inputType }) => this.#isInserting || this.#changed({ typed: TYPING.includes(inputType) }));
    area.addEventListener("beforeinput", (event) => this.#beforeInput(event));
    area.addEventListener("keydown", (event) => this.#keyDown(event));
    area.addEventListener("pointerup", () => (this.#takesTab = true));
    area.addEventListener("blur", () => (this.#takesTab = false));
    area.addEventListener("scroll", () => area.scrollTo(0, 0));
    document.addEventListener("selectionchange", () => document.activeElement === area && onMove());
    this.load(null);
  }

  get line() {
    return this.#lineAt(this.area.selectionStart);
  }

  /** Starts afresh with a file's text. With null it is empty, and cannot be typed in. */
  load(text) {
    Object.assign(this.area, { value: text ?? "", readOnly: text === null });
    this.area.setSelectionRange(0, 0);
    this.history = new History();
    this.#draw();
    byId("editor").scrollTo(0, 0);
  }

  /** One step of undo, which `onEdit` is not told of. */
  replaceAll(text) {
    const [before, cursor] = [this.text, this.area.selectionStart];
    if (text === before) return;
    this.area.value = text;
    this.area.setSelectionRange(cursor, cursor);
    this.#draw();
    this.history.record(before, this.text, { typed: false });
  }

  /** One step of undo, as if typed. */
  replace(from, to, text, selection = "end") {
    if (this.area.readOnly) return;
    this.area.setRangeText(text, from, to, selection);
    this.#changed({ typed: false });
    this.#reveal();
  }

  /** `way` is "undo" or "redo". */
  travel(way) {
    const edits = this.history[way]();
    if (edits.length === 0) return;
    for (const { at, gone, come } of edits) this.area.setRangeText(come, at, at + gone.length, "end");
    this.#draw();
    this.#reveal();
    this.#onEdit();
  }

  /** Moves the selected lines one level in, or with `outwards` out. */
  indent(outwards) {
    const { selectionStart: start, selectionEnd: end } = this.area;
    const from = this.#lineStart(start);
    const to = `${this.text}\n`.indexOf("\n", Math.max(start, end - 1));
    const lines = this.text.slice(from, to).split("\n");
    const moved = lines.map((line) => (outwards ? line.replace(/^(?: {1,4}|\t)/, "") : line || lines.length === 1 ? INDENT + line : line)).join("\n");
    this.replace(from, to, moved, "select");
    const cursor = Math.max(from, start + moved.length - (to - from));
    if (start === end) this.area.setSelectionRange(cursor, cursor);
  }

  highlight(systemWords) {
    if (String(systemWords) === this.#words) return;
    this.#words = String(systemWords);
    this.#coloured.colourWith(highlighter(state.keywords, systemWords));
  }

  /** A mistake past the end of a line is marked on its last letter. */
  mark(diagnostics) {
    this.#coloured.mark("mistakes", diagnostics.map(({ line, column, length, severity }) => {
      const from = Math.min(this.#units(line, column - 1), Math.max(0, this.#units(line, Infinity) - 1));
      return { line, from, to: Math.max(from + 1, this.#units(line, column - 1 + length)), style: `mark ${severity}` };
    }));
  }

  /** Selects a stretch of one line, and marks it, since a selection is not seen while the focus is elsewhere. */
  showFound(found) {
    if (!found) return this.#coloured.mark("found", []);
    const start = this.#lineStart(found.from);
    this.area.setSelectionRange(found.from, found.to);
    this.#coloured.mark("found", [{ line: this.line, from: found.from - start, to: found.to - start, style: "found" }]);
    this.#onMove();
    this.#reveal();
  }

  goTo({ line, column = 1 }) {
    const at = this.#coloured.lines.slice(0, line - 1).reduce((sum, one) => sum + one.length + 1, this.#units(line, column - 1));
    this.area.setSelectionRange(at, at);
    this.area.focus({ preventScroll: true });
    this.#reveal("center");
    this.#onMove();
  }

  #draw() {
    this.text = this.area.value;
    this.#coloured.show(this.text);
  }

  #changed(how) {
    const before = this.text;
    this.#draw();
    if (before === this.text) return;
    this.history.record(before, this.text, how);
    this.#onEdit();
  }

  #reveal(where = "nearest") {
    this.#coloured.reveal(this.#lineAt(this.area.selectionEnd), where);
  }

  // A phone's keyboard names no keys, so Enter is known by what it would do.
  #beforeInput(event) {
    const way = { historyUndo: "undo", historyRedo: "redo" }[event.inputType];
    const isNewLine = event.inputType === "insertLineBreak" || (event.inputType === "insertText" && event.data === "\n");
    if (this.#isInserting || !event.cancelable || !(way || isNewLine)) return;
    event.preventDefault();
    if (way) return this.travel(way);
    const line = this.text.slice(this.#lineStart(this.area.selectionStart), this.area.selectionStart);
    // `setRangeText` would have the browser lay out the whole file again.
    this.#isInserting = true;
    document.execCommand("insertText", false, `\n${line.match(/^\s*/)[0]}${line.trimEnd().endsWith(":") ? INDENT : ""}`);
    this.#isInserting = false;
    this.#changed({ typed: false });
    this.#reveal();
  }

  #keyDown(event) {
    const way = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[shortcut(event)];
    if (way) this.travel(way);
    else if (event.key === "Tab" && this.#takesTab) this.indent(event.shiftKey);
    else {
      if (!["Tab", "Shift"].includes(event.key)) this.#takesTab = event.key !== "Escape";
      return;
    }
    event.preventDefault();
  }

  #lineStart(at) {
    return this.text.slice(0, at).lastIndexOf("\n") + 1;
  }

  #lineAt(at) {
    return this.text.slice(0, at).split("\n").length;
  }

  /** Python counts characters, and a textarea UTF-16 units. */
  #units(line, characters) {
    return [...(this.#coloured.lines[line - 1] ?? "")].slice(0, characters).join("").length;
  }
}
