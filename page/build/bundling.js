// Bundles scripts and styles into texts that can stand inside an HTML file.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export const PAGE = fileURLToPath(new URL("..", import.meta.url));
export const STATIC = join(PAGE, "..", "dsl", "duelscript", "web", "static");
export const PYODIDE = join(PAGE, "node_modules", "pyodide");

/** Our own files name the page's as `static/…`, and the page's `transport.js` is replaced by ours. */
const seams = (work) => ({
  name: "seams",
  setup({ onResolve }) {
    onResolve({ filter: /^\/?static\// }, ({ path }) => ({ path: join(STATIC, path.replace(/^\/?static\//, "")) }));
    onResolve({ filter: /^wording$/ }, () => ({ path: join(work, "wording.json") }));
    onResolve({ filter: /\/transport\.js$/ }, () => ({ path: join(PAGE, "browser", "transport.js") }));
  },
});

export async function bundle(entry, work, more = {}) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    format: "esm",
    loader: { ".svg": "dataurl" },
    plugins: [seams(work)],
    logLevel: "error",
    ...more,
  });
  // Inside a script, HTML gives this a meaning of its own. esbuild has seen to `</script`.
  return outputFiles[0].text.replaceAll("<!--", "\\x3c!--");
}

export function bundleWorker(entry, work) {
  const { info } = JSON.parse(readFileSync(join(PYODIDE, "pyodide-lock.json"), "utf8"));
  return bundle(entry, work, { define: { PYODIDE_INFO: JSON.stringify(info) }, external: ["node:*", "ws"] });
}
