// The user's files, in IndexedDB. Every tab and every version of the page shares them, so the names here never change.

import { changed, same } from "./files.js";

const DATABASE = "duelscript";
const [FILES, NOTES] = ["files", "notes"];
const REVISION = "revision";
const PATIENCE_FOR_OPENING = 20_000;

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function freeName(name, files) {
  for (let number = 2; ; number++) {
    const other = name.replace(/(\.[^./]*)?$/, `-${number}$1`);
    if (!files.has(other)) return other;
  }
}

export class Storage {
  #database = null;
  #stored = new Map();
  #revision;
  /** Changes that the browser would not take. They are offered again with each later one. */
  #unsaved = new Map();
  /** The files as the user knows them. */
  files = new Map();
  /** Null, "refused" or "full". */
  trouble = null;

  get hasUnsaved() {
    return this.#unsaved.size > 0;
  }

  /** Takes in what other tabs have written. */
  async refresh() {
    try {
      const found = await this.#transact("readonly", async (files, notes) => {
        const revision = await outcome(notes.get(REVISION));
        if (revision === this.#revision) return null;
        const [names, contents] = await Promise.all([outcome(files.getAllKeys()), outcome(files.getAll())]);
        return { revision, stored: new Map(names.map((name, at) => [name, contents[at]])) };
      });
      if (found) this.#adopt(found);
      if (!this.hasUnsaved) this.trouble = null;
    } catch (error) {
      this.#failed(error);
    }
  }

  /** All or nothing. False if another tab has written since `refresh`, so that the changes rest on old files. */
  async write(changes) {
    if (changes.size === 0 && !this.hasUnsaved) return true;
    const all = new Map([...this.#unsaved, ...changes]);
    const revision = crypto.getRandomValues(new Uint32Array(2)).join("-");
    try {
      const written = await this.#transact("readwrite", async (files, notes) => {
        if ((await outcome(notes.get(REVISION))) !== this.#revision) return false;
        for (const [name, file] of all) {
          if (file) files.put(file, name);
          else files.delete(name);
        }
        notes.put(revision, REVISION);
        return true;
      });
      if (!written) return false;
      this.#stored = changed(this.#stored, all);
      [this.#revision, this.#unsaved, this.trouble] = [revision, new Map(), null];
    } catch (error) {
      this.#unsaved = all;
      this.#failed(error);
    }
    this.files = changed(this.files, changes);
    return true;
  }

  #adopt({ revision, stored }) {
    // Storage that was cleared under an open page gets back what the page still has.
    if (revision === undefined) this.#unsaved = new Map(this.files);
    else this.#keepBoth(stored);
    [this.#revision, this.#stored] = [revision, stored];
    this.files = changed(stored, this.#unsaved);
  }

  /** Where another tab has changed a file that is unsaved here, ours moves to a name of its own. */
  #keepBoth(stored) {
    for (const [name, file] of [...this.#unsaved]) {
      if (!stored.has(name) || same(stored.get(name), this.#stored.get(name))) continue;
      this.#unsaved.delete(name);
      if (!file) continue;
      this.#unsaved.set(freeName(name, new Map([...stored, ...this.#unsaved])), file);
    }
  }

  #failed(error) {
    this.trouble = error?.name === "QuotaExceededError" ? "full" : "refused";
  }

  async #open() {
    const request = indexedDB.open(DATABASE);
    request.onupgradeneeded = () => [FILES, NOTES].forEach((name) => request.result.createObjectStore(name));
    // A browser may neither open it nor refuse to, and the page must not wait for ever.
    const silence = new Promise((_, reject) => setTimeout(reject, PATIENCE_FOR_OPENING));
    const database = await Promise.race([outcome(request), silence]);
    database.onversionchange = () => database.close();
    return database;
  }

  async #begin(mode) {
    const begin = () => this.#database.transaction([FILES, NOTES], mode, { durability: "strict" });
    try {
      return begin();
    } catch {
      // It is not open yet, or the browser has closed it, as phones do to a tab in the background.
      this.#database = await this.#open();
      return begin();
    }
  }

  /** Ends only when the transaction is on the disk. */
  async #transact(mode, work) {
    const transaction = await this.#begin(mode);
    return new Promise((resolve, reject) => {
      const result = work(transaction.objectStore(FILES), transaction.objectStore(NOTES));
      result
        .catch((error) => {
          reject(transaction.error ?? error);
          transaction.abort();
        })
        .catch(() => {}); // It had ended already.
      transaction.oncomplete = () => resolve(result);
      transaction.onabort = () => reject(transaction.error);
    });
  }
}
