// Runs the service. Its folder is in memory: the page sends what is stored, and is told what each question changed.

import { APP, ENVIRONMENT, unpack } from "./archive.js";
import { startPyodide } from "./booting.js";
import { opened } from "./encoding.js";
import { Folder } from "./folder.js";

let folder, resident;

async function start(parts) {
  const [python, app] = await Promise.all([startPyodide(parts, ENVIRONMENT), opened(parts.app).arrayBuffer()]);
  postMessage({ progress: { done: 1, total: 2 } });
  unpack(python.FS, APP, new Uint8Array(app));
  python.runPython("import sys; sys.path_importer_cache.clear()");
  resident = python.pyimport("resident");
  folder = new Folder(python.FS);
}

function answer({ question, fields, changes, long }) {
  folder.apply(changes);
  const report = (progress) => postMessage({ progress: JSON.parse(progress) });
  const reply = long ? resident.work(question, fields, report) : resident.answer(question, fields);
  return { reply, changes: folder.changes() };
}

onmessage = async ({ data }) => {
  try {
    postMessage({ result: data.parts ? await start(data.parts) : answer(data) });
  } catch (error) {
    postMessage({ failure: String(error?.message ?? error).trim().split("\n").at(-1) });
  }
};
