// The user's folder in Python's memory. A file is `{bytes, time, inode}`, and a change is a file or, if it has gone, null.

import { namesIn, writeFile } from "./archive.js";

const ROOT = "/games";

export class Folder {
  #FS;
  #known = new Map();

  constructor(FS) {
    this.#FS = FS;
  }

  /** Takes what the page has changed. */
  apply(changes) {
    for (const [name, file] of changes) if (!file) this.#remove(name);
    for (const [name, file] of changes) {
      if (!file) continue;
      writeFile(this.#FS, `${ROOT}/${name}`, file.bytes);
      this.#mark(name, file);
    }
  }

  /** Gives what Python has changed since it was last asked. */
  changes() {
    const names = new Set(namesIn(this.#FS, ROOT));
    const changes = new Map([...this.#known.keys()].filter((name) => !names.has(name)).map((name) => [name, null]));
    for (const name of changes.keys()) this.#known.delete(name);
    for (const name of names) {
      const [{ id, mtime }, known] = [this.#node(name), this.#known.get(name)];
      if (id === known?.inode && mtime === known.time) continue;
      // The time is in the past, so that the next write shows even if it comes within the millisecond.
      const marks = { time: Date.now() - 1, inode: crypto.getRandomValues(new Uint32Array(1))[0] >>> 1 };
      changes.set(name, { bytes: this.#FS.readFile(`${ROOT}/${name}`), ...marks });
      this.#mark(name, marks);
    }
    return changes;
  }

  #node(name) {
    return this.#FS.lookupPath(`${ROOT}/${name}`).node;
  }

  /** A fight with no seed takes its dice from these marks, so they must be the same in every worker and at every visit. */
  #mark(name, { time, inode }) {
    Object.assign(this.#node(name), { id: inode, mtime: time, ctime: time });
    this.#known.set(name, { time, inode });
  }

  #remove(name) {
    this.#FS.unlink(`${ROOT}/${name}`);
    this.#known.delete(name);
    for (const parts = name.split("/").slice(0, -1); parts.length; parts.pop()) {
      const folder = [ROOT, ...parts].join("/");
      if (this.#FS.readdir(folder).length === 2) this.#FS.rmdir(folder);
    }
  }
}
