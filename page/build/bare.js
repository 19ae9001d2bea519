// Writes the page that start-up is measured against: Pyodide as it is published, packed as ours is, running `1 + 1`.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { bundleWorker, PAGE, PYODIDE } from "./bundling.js";

const [file] = process.argv.slice(2);
const packed = (name) => gzipSync(readFileSync(join(PYODIDE, name))).toString("base64");
const worker = await bundleWorker(join(PAGE, "worker", "bare.js"));
writeFileSync(
  file,
  `<!doctype html><title>bare</title>
  <script type="text/plain" id="wasm">${packed("pyodide.asm.wasm")}</script>
  <script type="text/plain" id="stdlib">${packed("python_stdlib.zip")}</script>
  <script>
    const worker = new Worker("data:text/javascript;base64,${btoa(worker)}", { type: "module" });
    worker.onmessage = () => (document.documentElement.dataset.ready = "");
    worker.postMessage({ wasm: [wasm.textContent], stdlib: [stdlib.textContent] });
  </script>`,
);
