// Find and replace in the editor. Capitals make no difference, and neither do the dots of ё.

import { byId } from "./dom.js";

export class Finder {
  #editor;

  constructor(editor) {
    this.#editor = editor;
    byId("find").oninput = () => this.#seek(editor.area.selectionStart);
    byId("find-next").onclick = () => this.#seek(editor.area.selectionEnd);
    byId("find-previous").onclick = () => this.#seek(editor.area.selectionStart, { backwards: true });
    byId("replace-one").onclick = () => this.#replaceOne();
    byId("replace-all").onclick = () => this.#replaceAll();
    byId("find-close").onclick = () => this.close();
    byId("finder").onkeydown = ({ key, target, shiftKey }) => {
      if (key === "Escape") this.close();
      if (key === "Enter" && target.id === "find") byId(shiftKey ? "find-previous" : "find-next").click();
      if (key === "Enter" && target.id === "replacement") this.#replaceOne();
    };
  }

  open() {
    const selected = this.#editor.text.slice(this.#editor.area.selectionStart, this.#editor.area.selectionEnd);
    if (selected && !selected.includes("\n")) byId("find").value = selected;
    byId("finder").hidden = false;
    this.#seek(this.#editor.area.selectionStart);
    byId("find").focus();
    byId("find").select();
  }

  close() {
    byId("finder").hidden = true;
    this.forget();
    this.#editor.area.focus({ preventScroll: true });
  }

  /** What was found does not outlast a change of the text. */
  forget() {
    if (byId("find-count").textContent) this.#editor.showFound(null);
    byId("find-count").textContent = "";
  }

  get #pattern() {
    const source = byId("find").value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/[её]/gi, "[её]");
    return new RegExp(source || "(?!)", "giu");
  }

  #matches() {
    return [...this.#editor.text.matchAll(this.#pattern)].map((found) => ({ from: found.index, to: found.index + found[0].length }));
  }

  #seek(at, { backwards } = {}) {
    const all = this.#matches();
    const found = backwards ? (all.findLast(({ from }) => from < at) ?? all.at(-1)) : (all.find(({ from }) => from >= at) ?? all[0]);
    this.#editor.showFound(found);
    byId("find-count").textContent = byId("find").value && `${all.indexOf(found) + 1} / ${all.length}`;
  }

  #replaceOne() {
    const { area } = this.#editor;
    const found = this.#matches().find(({ from, to }) => from === area.selectionStart && to === area.selectionEnd);
    if (found) this.#editor.replace(found.from, found.to, byId("replacement").value);
    this.#seek(area.selectionEnd);
  }

  #replaceAll() {
    const { text, area } = this.#editor;
    const cursor = area.selectionStart;
    this.#editor.replace(0, text.length, text.replace(this.#pattern, () => byId("replacement").value), "start");
    this.#seek(cursor);
  }
}
