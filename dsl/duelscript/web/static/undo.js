// The editor's undo and redo. A browser's own cannot take in a change made while the text is hidden or behind a dialog.

const PAUSE_BETWEEN_STEPS = 1000;
const MOST_STEPS = 500;

/** How many items two strings or arrays share at their start, and then at their end. */
export function sharedEnds(before, after) {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head += 1;
  while (head + tail < most && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail += 1;
  return [head, tail];
}

/** A step is a list of edits, each `{at, gone, come}`. */
export class History {
  done = [];
  undone = [];
  #typedAt = -Infinity;

  /** Keys that are `typed` one after another make one step. */
  record(before, after, { typed }) {
    const [at, tail] = sharedEnds(before, after);
    const edit = { at, gone: before.slice(at, before.length - tail), come: after.slice(at, after.length - tail) };
    if (typed && performance.now() - this.#typedAt < PAUSE_BETWEEN_STEPS) this.done.at(-1).push(edit);
    else this.done = [...this.done.slice(1 - MOST_STEPS), [edit]];
    this.#typedAt = typed ? performance.now() : -Infinity;
    this.undone = [];
  }

  /** Gives the edits to make, in their order. */
  undo() {
    return this.#turn(this.done, this.undone);
  }

  redo() {
    return this.#turn(this.undone, this.done);
  }

  #turn(from, to) {
    const reversed = (from.pop() ?? []).map(({ at, gone, come }) => ({ at, gone: come, come: gone })).reverse();
    if (reversed.length > 0) to.push(reversed);
    this.#typedAt = -Infinity;
    return reversed;
  }
}
