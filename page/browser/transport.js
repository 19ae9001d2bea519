// Carries questions to a Python in this browser. The build puts it in the place of `static/transport.js`.

import { say } from "static/dom.js";
import { Refusal } from "static/refusal.js";
import { carried, downloadCopy } from "./copying.js";
import { ended, showFailure, showStep, showStored, showTrouble } from "./notices.js";
import { Python } from "./python.js";
import { Storage } from "./storage.js";
import { language, words } from "./words.js";

export { copyWith } from "./copying.js";

/** Whether Python runs in the browser itself. */
export const offline = true;

const MOST_JOBS = 4;
// The engine's own budget ends any question far sooner, so a worker that is silent for this long is dead.
const PATIENCE = 180_000;

const storage = new Storage();
let python = new Python(() => showStep("loading", 0.8));
let idle = null;
let jobs = 0;
let hasAskedToPersist = false;

function answerOf({ status, answer }) {
  if (status !== 200) throw new Refusal(answer);
  return answer;
}

const tellTrouble = () => showTrouble(storage.trouble, () => downloadCopy(storage.files));

/** A worker that dies has stored nothing of the question, so it is safe to put it to a new one. */
async function askPython(question, fields, again = true) {
  if (python.ended) python = new Python();
  const watchdog = setTimeout(() => python.stop("timeout"), PATIENCE);
  try {
    return await python.ask(question, fields, storage.files);
  } catch (error) {
    if (!again) throw new Refusal({ code: "crashed", message: words("crashed", { cause: error.message }) });
  } finally {
    clearTimeout(watchdog);
  }
  return askPython(question, fields, false);
}

/** If another tab wrote meanwhile, the question is asked again of the files as they then are. */
async function askAndStore(question, fields) {
  let reply;
  do {
    await storage.refresh();
    reply = await askPython(question, fields);
  } while (!(await storage.write(reply.changes)));
  tellTrouble();
  if (reply.changes.size > 0 && !hasAskedToPersist) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => {});
  }
  return answerOf(reply);
}

/** Unless the address names a file, the page opens the first fight that it came with. */
async function takeInCarried() {
  if (!carried()?.length) return;
  const afresh = !location.hash;
  const { file } = await askAndStore("carried", JSON.stringify({ uploads: carried(), afresh, lang: language() }));
  if (afresh) history.replaceState(null, "", `#/${encodeURIComponent(file)}`);
}

async function start() {
  showStep("python", 0.55);
  await storage.refresh();
  tellTrouble();
  showStored([...storage.files.keys()]);
  try {
    await python.started;
  } catch (error) {
    showFailure(words("cannot-start", { cause: error.message }));
    return new Promise(() => {});
  }
  showStep("opening", 0.9);
  // A damaged copy is told of as any other failure is, and the stored games still open.
  await takeInCarried().catch((error) => void ended.then(() => Promise.reject(error)));
  if (document.querySelector("link[rel=manifest]")) navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

let queue = start();

function inTurn(act) {
  const result = queue.then(act);
  queue = result.catch(() => {});
  return result;
}

/** Gives the answer once what it changed is stored, or throws a `Refusal`. */
export function send(question, fields = {}) {
  const text = JSON.stringify(fields);
  return inTurn(() => askAndStore(question, text));
}

/** Long work has a worker of its own, so moves go on meanwhile. One that ends well is kept for the next job. */
export function startJob(question, fields, onProgress) {
  const text = JSON.stringify(fields);
  let worker = null;
  let cancelled = false;

  async function run() {
    const files = await inTurn(() => storage.refresh().then(() => storage.files));
    if (cancelled) return { state: "cancelled" };
    if (jobs >= MOST_JOBS) throw new Refusal({ code: "too-many-jobs", message: say("too-many-jobs", { limit: MOST_JOBS }) });
    [worker, idle] = [idle && !idle.ended ? idle : new Python(), null];
    jobs += 1;
    let reply;
    try {
      reply = await worker.ask(question, text, files, (news) => news.total > 0 && onProgress(news));
    } catch (error) {
      return cancelled ? { state: "cancelled" } : { state: "failed", cause: error.message };
    } finally {
      jobs -= 1;
    }
    idle?.stop();
    [idle, worker] = [worker, null];
    return { state: "done", ...answerOf(reply) };
  }

  function cancel() {
    cancelled = true;
    worker?.stop();
  }

  return { result: run(), cancel };
}

addEventListener("beforeunload", (event) => storage.hasUnsaved && event.preventDefault());
