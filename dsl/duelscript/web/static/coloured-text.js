// What is seen of the editor: numbered, coloured lines with their marks, which lie under a transparent textarea.

import { el } from "./dom.js";
import { sharedEnds } from "./undo.js";

export class ColouredText {
  node = el("div.lines", { "aria-hidden": true });
  lines = [];
  #stretchesOf = () => [];
  /** From a line's element to its marks. */
  #marks = new Map();
  // Only lines that have come near the screen are coloured, which keeps a long file quick.
  #nearing;
  #seen = new WeakSet();

  constructor(scroller) {
    const onNear = (entries) => entries.filter((one) => one.isIntersecting).forEach(({ target }) => this.#paint(target));
    this.#nearing = new IntersectionObserver(onNear, { root: scroller, rootMargin: "1500px" });
  }

  /** Only the lines that have changed are made again. */
  show(text) {
    const lines = text.split("\n");
    const [head, tail] = sharedEnds(this.lines, lines);
    const rows = this.node.children;
    const [gone, next] = [Array.prototype.slice.call(rows, head, this.lines.length - tail), rows[this.lines.length - tail] ?? null];
    for (const row of gone) {
      this.#nearing.unobserve(row);
      row.remove();
    }
    const come = lines.slice(head, lines.length - tail).map((line) => el("div", {}, line));
    for (const row of come) {
      this.node.insertBefore(row, next);
      if (come.length <= 2) this.#paint(row);
      else this.#nearing.observe(row);
    }
    this.lines = lines;
  }

  colourWith(stretchesOf) {
    this.#stretchesOf = stretchesOf;
    for (const row of this.node.children) if (this.#seen.has(row)) this.#paint(row);
  }

  /** Each mark is `{line, from, to, style}`. They take the place of the earlier ones. */
  mark(marks) {
    const earlier = [...this.#marks.keys()];
    this.#marks = new Map();
    for (const mark of marks) {
      const row = this.node.children[mark.line - 1];
      if (row) this.#marks.set(row, [...(this.#marks.get(row) ?? []), mark]);
    }
    for (const row of new Set([...earlier, ...this.#marks.keys()])) this.#paint(row);
  }

  #paint(row) {
    this.#nearing.unobserve(row);
    this.#seen.add(row);
    const [text, marks] = [row.textContent, this.#marks.get(row) ?? []];
    const stretches = this.#stretchesOf(text);
    const cuts = [...new Set([0, text.length, ...[...stretches, ...marks].flatMap(({ from, to }) => [from, to])])].sort((a, b) => a - b);
    const pieces = new DocumentFragment();
    let next = 0;
    for (const [index, at] of cuts.slice(0, -1).entries()) {
      while (stretches[next]?.to <= at) next += 1;
      const over = [stretches[next], ...marks].filter((one) => one?.from <= at && at < one.to);
      const piece = text.slice(at, cuts[index + 1]);
      pieces.append(over.length > 0 ? el("span", { className: over.map(({ style }) => style).join(" ") }, piece) : piece);
    }
    row.className = marks.map(({ style }) => `has-${style.split(" ").at(-1)}`).join(" ");
    row.replaceChildren(pieces);
  }
}
