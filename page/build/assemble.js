// Writes the one file, and the site, which is the same page with a manifest and a service worker beside it.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Resvg } from "@resvg/resvg-js";
import { bundle, bundleWorker, PAGE, STATIC } from "./bundling.js";

const MOST_BYTES = 15_000_000;
// A whole number of base64's groups, and small enough for the first screen to show progress.
const PIECE = 3 * 2 ** 17;
const ICON_SIZES = [180, 192, 512];

const [work, into] = process.argv.slice(2);
const text = (...path) => readFileSync(join(...path), "utf8");
const [COLOUR, PAPER] = ["accent", "page"].map((name) => text(STATIC, "base.css").match(`--${name}: (#\\w+)`)[1]);
const hash = (data) => `sha256-${createHash("sha256").update(data).digest("base64")}`;
const part = (name, type, body) => `<script type="${type}" data-part="${name}">${body}</script>`;
const jsonPart = (name, value) => part(name, "application/json", JSON.stringify(value).replaceAll("<", "\\u003c"));

function binaryParts(name, bytes) {
  const starts = Array.from({ length: Math.ceil(bytes.length / PIECE) }, (_, at) => at * PIECE);
  return starts.map((start) => part(name, "text/plain", bytes.subarray(start, start + PIECE).toString("base64")));
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** The page's own HTML up to the end of its body, with styles and pictures inside it, and the files of its scripts. */
async function readPage() {
  const scripts = [];
  let html = text(STATIC, "index.html")
    .replace(/<script\b[^>]*\bsrc="\/?(.*?)"[^>]*><\/script>/g, (_, name) => (scripts.push(name), ""))
    .replace("</head>", `<style>${await bundle(join(PAGE, "browser", "starting.css"), work)}</style></head>`)
    .replace(/<body.*?>/, (tag) => tag + text(PAGE, "browser", "starting.html"))
    .replace(/"\/?static\/([^"]+\.svg)"/g, (_, name) => `"data:image/svg+xml;base64,${readFileSync(join(STATIC, name), "base64")}"`);
  for (const [tag, name] of [...html.matchAll(/<link rel="stylesheet" href="\/?static\/(.*?)">/g)]) {
    const style = await bundle(join(STATIC, name), work);
    html = html.replace(tag, () => `<style>${style}</style>`);
  }
  const [outside] = html.match(/\b(src|href)="(?!data:|#)[^"]*"/) ?? [];
  if (outside) fail(`index.html has ${outside}, which the build cannot put into the page`);
  return { html: html.slice(0, html.indexOf("</body>")), scripts };
}

function policy(scripts, more) {
  const sources = {
    "default-src": "'none'",
    "script-src": `${scripts.map((script) => `'${hash(script)}'`).join(" ")} 'wasm-unsafe-eval'`,
    "worker-src": "data:",
    // A printed document is shown in a frame that takes on this policy, and it has its styles inside it.
    "style-src": "'unsafe-inline'",
    "img-src": "data:",
    "base-uri": "'none'",
    "form-action": "'none'",
  };
  for (const name of more) sources[name] = `${sources[name] ?? ""} 'self'`.trim();
  return Object.entries(sources).map((pair) => pair.join(" ")).join("; ");
}

function siteFiles(index) {
  const icon = text(STATIC, "icon.svg");
  const png = (value) => new Resvg(icon, { fitTo: { mode: "width", value }, background: COLOUR, font: { loadSystemFonts: false } }).render().asPng();
  const manifest = {
    name: "duelscript",
    start_url: "./",
    display: "standalone",
    theme_color: COLOUR,
    background_color: PAPER,
    icons: ICON_SIZES.map((size) => ({ src: `icon-${size}.png`, sizes: `${size}x${size}`, type: "image/png" })),
  };
  const icons = ICON_SIZES.map((size) => [`icon-${size}.png`, png(size)]);
  return { "index.html": index, "manifest.json": JSON.stringify(manifest), ...Object.fromEntries(icons) };
}

function serviceWorker(files) {
  const hashes = Object.entries(files).map(([name, data]) => [name === "index.html" ? "./" : name, hash(data)]);
  const listed = JSON.stringify(Object.fromEntries(hashes));
  return `const FILES = ${listed};\nconst VERSION = "${hash(listed)}";\n\n${text(PAGE, "site", "service-worker.js")}`;
}

const { html, scripts } = await readPage();
const greeting = await bundle(join(PAGE, "browser", "greeting.js"), work, { format: "iife" });
const modules = await Promise.all(scripts.map((name) => bundle(name, work)));
const licences = [text(PAGE, "licences.txt"), text(work, "python-licence.txt"), text(work, "gathered", "licences.txt")].join("\n\n");
const data = [
  ...binaryParts("worker", gzipSync(await bundleWorker(join(PAGE, "worker", "worker.js"), work))),
  ...["wasm", "stdlib", "app"].flatMap((name) => binaryParts(name, readFileSync(join(work, `${name}.gz`)))),
  part("licences", "text/plain", `\n${licences.replace(/<(?=!--|\/?script)/gi, "< ")}\n`),
  jsonPart("carried", null),
];

function opening(head = "", ...fromHost) {
  const guard = `<meta http-equiv="Content-Security-Policy" content="${policy([greeting, ...modules], fromHost)}">`;
  return html.replace(/<meta charset.*?>/, (tag) => tag + guard + head).replace('"PARTS"', `"${data.length}"`);
}

const parts = [
  part("greeting", "text/javascript", greeting),
  jsonPart("opening", opening()),
  ...data,
  ...modules.map((script) => part("page", "module", script)),
  jsonPart("end", null),
  "</body></html>",
].join("");
const single = Buffer.from(opening() + parts);
if (single.length > MOST_BYTES) fail(`the page is ${single.length} bytes, and may be ${MOST_BYTES} at most`);

const installable = `<link rel="manifest" href="manifest.json"><link rel="apple-touch-icon" href="icon-180.png"><meta name="theme-color" content="${COLOUR}">`;
const site = siteFiles(opening(installable, "worker-src", "manifest-src", "img-src") + parts);
rmSync(join(into, "site"), { recursive: true, force: true });
mkdirSync(join(into, "site"), { recursive: true });
writeFileSync(join(into, "duelscript.html"), single);
for (const [name, content] of Object.entries({ ...site, "service-worker.js": serviceWorker(site), "licences.txt": licences })) {
  writeFileSync(join(into, "site", name), content);
}
console.log(`Wrote ${join(into, "duelscript.html")} (${(single.length / 1e6).toFixed(1)} MB) and ${join(into, "site")}`);
