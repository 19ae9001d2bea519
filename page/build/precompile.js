// Takes the gathered Python through precompile.py, and writes the compressed parts that a worker starts from.

import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { loadPyodide } from "pyodide";
import { APP, ENVIRONMENT, namesIn, pack, writeFile } from "../worker/archive.js";
import { PYODIDE } from "./bundling.js";

const [work] = process.argv.slice(2);
const gathered = join(work, "gathered");
const python = await loadPyodide({ env: { ...ENVIRONMENT } });
const { FS } = python;
for (const name of readdirSync(join(gathered, "packages"), { recursive: true })) {
  const path = join(gathered, "packages", name);
  if (statSync(path).isFile()) writeFile(FS, `${APP}/packages/${name.replaceAll(sep, "/")}`, readFileSync(path));
}
FS.writeFile("/imports.txt", readFileSync(join(gathered, "imports.txt")));
try {
  python.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
} catch (error) {
  // Left to Node, the error would come with a megabyte of Pyodide's source.
  console.error(error.message);
  process.exit(1);
}
const parts = {
  wasm: readFileSync(join(PYODIDE, "pyodide.asm.wasm")),
  stdlib: FS.readFile("/stdlib.zip"),
  app: Buffer.concat(pack(new Map(namesIn(FS, APP).map((name) => [name, FS.readFile(`${APP}/${name}`)])))),
};
for (const [name, bytes] of Object.entries(parts)) writeFileSync(join(work, `${name}.gz`), gzipSync(bytes, { level: 9 }));
writeFileSync(join(work, "python-licence.txt"), FS.readFile("/python-licence.txt"));
