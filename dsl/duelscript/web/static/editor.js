// The Ace editor, set up for this language, with mistakes marked in place.

import { byId, say } from "./dom.js";
import { makeMode } from "./highlighting.js";
import { page } from "./server.js";

export class Editor {
  #marks = [];
  #words = null;
  #filling = false;

  constructor({ onEdit, onMove, onSave }) {
    ace.config.set("basePath", "/library");
    this.ace = ace.edit(byId("editor"), {
      readOnly: true,
      useWorker: false,
      wrap: true,
      showPrintMargin: false,
      showFoldWidgets: false,
      enableKeyboardAccessibility: true,
      newLineMode: "unix",
    });
    this.ace.renderer.setScrollMargin(8, 8);
    // Ace would fetch these from files that the server does not offer.
    this.ace.commands.removeCommands(["showSettingsMenu", "openCommandPalette", "goToNextError", "goToPreviousError", "gotoline"]);
    this.ace.commands.addCommand({ name: "save", bindKey: { win: "Ctrl-S", mac: "Cmd-S" }, exec: onSave });
    this.ace.on("change", () => this.#filling || onEdit());
    this.ace.selection.on("changeCursor", onMove);
    this.highlight([]);
  }

  get text() {
    return this.ace.getValue();
  }

  get line() {
    return this.ace.getCursorPosition().row + 1;
  }

  /** With `undoable`, Ctrl+Z brings back the text that was there. */
  show(text, { undoable }) {
    this.#filling = true;
    this.ace.setReadOnly(false);
    const cursor = this.ace.getCursorPosition();
    if (!undoable) this.ace.session.setValue(text);
    else if (text !== this.text) {
      this.ace.session.markUndoGroup();
      this.ace.setValue(text, -1);
      this.ace.moveCursorToPosition(cursor);
    }
    this.#filling = false;
  }

  /** Ace cannot measure itself while it is hidden, and its labels are English. */
  wake() {
    this.ace.resize(true);
    this.ace.textInput.getElement().setAttribute("aria-label", say("editor"));
    ace.config.setMessages({
      ...ace.require("ace/lib/default_english_messages").defaultEnglishMessages,
      "text-input.aria-label": say("editor"),
      "editor.scroller.aria-label": say("editor-keys"),
      "gutter.aria-label": say("editor-gutter"),
      "search-box.find.placeholder": say("find"),
      "search-box.replace.placeholder": say("replace-with"),
      "search-box.replace-next.text": say("replace"),
      "search-box.replace-all.text": say("replace-all"),
      "search-box.find-all.text": say("replace-all"),
      "search-box.search-counter": "$0 / $1",
    });
    this.ace.setOption("enableKeyboardAccessibility", false);
    this.ace.setOption("enableKeyboardAccessibility", true);
  }

  highlight(systemWords) {
    if (String(systemWords) === this.#words) return;
    this.#words = String(systemWords);
    this.ace.session.setMode(makeMode(page.keywords, systemWords));
  }

  mark(diagnostics) {
    const { session } = this.ace;
    for (const mark of this.#marks) session.removeMarker(mark);
    session.setAnnotations(diagnostics.map((one) => ({ row: one.line - 1, text: one.message, type: one.severity })));
    this.#marks = diagnostics.map((one) => session.addMarker(this.#range(one), `mark ${one.severity}`, "text"));
  }

  goTo({ line, column = 1 }) {
    this.ace.gotoLine(line, this.#offset(line, column - 1));
    this.ace.focus();
  }

  /** A mistake past the end of a line is marked on its last letter. */
  #range({ line, column, length }) {
    const start = Math.min(this.#offset(line, column - 1), Math.max(0, this.ace.session.getLine(line - 1).length - 1));
    return new ace.Range(line - 1, start, line - 1, Math.max(start + 1, this.#offset(line, column - 1 + length)));
  }

  /** The server counts characters, and Ace counts UTF-16 units. */
  #offset(line, characters) {
    return [...this.ace.session.getLine(line - 1)].slice(0, characters).join("").length;
  }
}
