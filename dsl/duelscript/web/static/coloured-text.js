// What is seen of the editor: numbered, coloured lines with their marks, which lie under a transparent textarea.

import { el, fill } from "./dom.js";
import { sharedEnds } from "./undo.js";

const BLOCK_LINES = 24;

/**
 * The lines are kept in blocks, each `{node, start, end, isNear}`. One that is far from the screen is a single plain
 * text, which takes the same room and keeps a long file quick.
 */
export class ColouredText {
  node = el("div.lines", { "aria-hidden": true });
  lines = [""];
  #blocks;
  #stretchesOf = () => [];
  #marks = [];
  #nearing;

  constructor(scroller) {
    const onMove = ({ target, isIntersecting }) => {
      const block = this.#blocks.find(({ node }) => node === target);
      if (block && block.isNear !== isIntersecting) this.#paint(Object.assign(block, { isNear: isIntersecting }));
    };
    this.#nearing = new IntersectionObserver((entries) => entries.forEach(onMove), { root: scroller, rootMargin: "400px" });
    this.#blocks = [this.#block(0, 1)];
    this.node.append(this.#blocks[0].node);
  }

  /** Only the blocks that have changed are made again. A mark moves with its line, and goes if that is edited. */
  show(text) {
    const lines = text.split("\n");
    const [head, tail] = sharedEnds(this.lines, lines);
    const [stop, growth] = [this.lines.length - tail, lines.length - this.lines.length];
    this.lines = lines;
    this.#marks = this.#marks.flatMap((mark) => (mark.line <= head ? mark : mark.line > stop ? { ...mark, line: mark.line + growth } : []));

    const first = this.#blocks.findLastIndex(({ start }) => start < head || start === 0);
    const last = Math.max(first, this.#blocks.findIndex(({ end }) => end >= stop));
    const [kept, end] = [this.#blocks[first], this.#blocks[last].end + growth];
    kept.end = end - kept.start > 2 * BLOCK_LINES ? kept.start + BLOCK_LINES : end;
    const come = [];
    for (let start = kept.end; start < end; start += BLOCK_LINES) come.push(this.#block(start, Math.min(end, start + BLOCK_LINES)));
    const later = this.#blocks.slice(last + 1);
    for (const { node } of this.#blocks.splice(first + 1, last - first, ...come)) {
      this.#nearing.unobserve(node);
      node.remove();
    }
    kept.node.after(...come.map(({ node }) => node));
    this.#paint(kept);
    for (const block of growth === 0 ? [] : later) {
      Object.assign(block, { start: block.start + growth, end: block.end + growth });
      if (block.isNear) this.#paint(block);
    }
  }

  colourWith(stretchesOf) {
    this.#stretchesOf = stretchesOf;
    this.#paintNear();
  }

  /** Each mark is `{line, from, to, style}`. They take the place of the earlier ones of that `kind`. */
  mark(kind, marks) {
    const others = this.#marks.filter((mark) => mark.kind !== kind);
    if (others.length === this.#marks.length && marks.length === 0) return;
    this.#marks = [...others, ...marks.map((mark) => ({ ...mark, kind }))];
    this.#paintNear();
  }

  /** `where` is as `block` is for `scrollIntoView`. */
  reveal(line, where) {
    const block = this.#blocks.find(({ end }) => line <= end);
    if (!block.isNear) this.#paint(Object.assign(block, { isNear: true }));
    block.node.children[line - 1 - block.start].scrollIntoView({ block: where });
  }

  #block(start, end) {
    const block = { node: el("div"), start, end, isNear: false };
    this.#paint(block);
    this.#nearing.observe(block.node);
    return block;
  }

  #paintNear() {
    for (const block of this.#blocks) if (block.isNear) this.#paint(block);
  }

  #paint({ node, start, end, isNear }) {
    const lines = this.lines.slice(start, end);
    fill(node, isNear ? lines.map((text, index) => this.#row(text, start + index + 1)) : `${lines.join("\n")}\n`);
  }

  #row(text, line) {
    const [stretches, marks] = [this.#stretchesOf(text), this.#marks.filter((mark) => mark.line === line)];
    const cuts = [...new Set([0, text.length, ...[...stretches, ...marks].flatMap(({ from, to }) => [from, to])])].sort((a, b) => a - b);
    const row = el("div", { "data-line": line, className: marks.map(({ style }) => `has-${style.split(" ").at(-1)}`).join(" ") });
    let next = 0;
    for (const [index, at] of cuts.slice(0, -1).entries()) {
      while (stretches[next]?.to <= at) next += 1;
      const over = [stretches[next], ...marks].filter((one) => one?.from <= at && at < one.to);
      const piece = text.slice(at, cuts[index + 1]);
      row.append(over.length > 0 ? el("span", { className: over.map(({ style }) => style).join(" ") }, piece) : piece);
    }
    return row;
  }
}
