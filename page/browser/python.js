// One Python in a worker, as the page sees it. It takes one question at a time.

import { dataAddress, opened } from "../worker/encoding.js";
import { changed, differences } from "./files.js";

const pieces = (name) => [...document.querySelectorAll(`script[data-part="${name}"]`)].map((one) => one.textContent);

export class Python {
  #worker;
  #waiting = null;
  #files = new Map();
  /** Once it has failed or been stopped, this is the error, and it answers nothing more. */
  ended = null;

  constructor(onProgress) {
    this.started = this.#start(onProgress);
    this.started.catch((error) => this.stop(error.message));
  }

  async #start(onProgress) {
    // A page that is opened as a file may start a module worker only from a `data:` address.
    const address = await dataAddress(await opened(pieces("worker"), "text/javascript").blob());
    if (this.ended) throw this.ended;
    this.#worker = new Worker(address, { type: "module" });
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.stop(event.message ?? "Worker");
    };
    this.#worker.onmessage = ({ data }) => {
      if (this.ended) return;
      if (data.progress) this.#waiting.onProgress?.(data.progress);
      else if ("failure" in data) this.stop(data.failure);
      else this.#waiting.resolve(data.result);
    };
    await this.#post({ parts: { wasm: pieces("wasm"), stdlib: pieces("stdlib"), app: pieces("app") } }, onProgress);
  }

  #post(message, onProgress) {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(this.ended);
      this.#waiting = { resolve, reject, onProgress };
      this.#worker.postMessage(message);
    });
  }

  /** Asks about those `files`, and gives `{status, answer, changes}`. With `onProgress`, it is long work. */
  async ask(question, fields, files, onProgress) {
    await this.started;
    const request = { question, fields, changes: differences(this.#files, files), long: Boolean(onProgress) };
    const { reply, changes } = await this.#post(request, onProgress);
    this.#files = changed(files, changes);
    const [status, answer] = JSON.parse(reply);
    return { status, answer, changes };
  }

  stop(cause = "stopped") {
    this.ended ??= new Error(cause);
    this.#worker?.terminate();
    this.#waiting?.reject(this.ended);
  }
}
