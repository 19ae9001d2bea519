// Starts Pyodide inside a worker, from parts that came in the page, with no network.

import { loadPyodide } from "pyodide/pyodide.mjs";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { opened } from "./encoding.js";

const NOWHERE = "https://page.invalid/";

export function startPyodide({ wasm, stdlib }, env = {}) {
  const files = { "pyodide.asm.wasm": opened(wasm, "application/wasm"), "python_stdlib.zip": opened(stdlib) };
  globalThis.fetch = async (address) => files[String(address).slice(NOWHERE.length)] ?? Response.error();
  return new Promise((resolve, reject) => {
    // If the browser cannot run it, Pyodide would only log that, and wait for ever.
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(reject);
    const lockFileContents = { info: PYODIDE_INFO, packages: {} };
    loadPyodide({ indexURL: NOWHERE, lockFileContents, createPyodideModule, env: { ...env } }).then(resolve, reject);
  });
}
