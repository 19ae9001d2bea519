// Makes a copy of the page with files inside it, and reads the files that this copy came with.

import { dataAddress } from "../worker/encoding.js";

const part = (name) => document.querySelector(`script[data-part="${name}"]`);

/** The `{name, data}` that this copy was made with, or null. */
export const carried = () => JSON.parse(part("carried").textContent);

/**
 * One HTML file that opens with these `{name, data}`, whose data is base64. It is put together from the parts that
 * the build wrote, so nothing that is on the screen can get into it.
 */
export async function copyWith(files) {
  const inside = JSON.stringify(files.map(({ name, data }) => ({ name, data }))).replaceAll("<", "\\u003c");
  const parts = [...document.querySelectorAll("script[data-part]")].map((one) =>
    one === part("carried") ? `<script type="application/json" data-part="carried">${inside}<\/script>` : one.outerHTML,
  );
  return new Blob([JSON.parse(part("opening").textContent), ...parts, "</body></html>"], { type: "text/html" });
}

const base64 = async (bytes) => (await dataAddress(new Blob([bytes]))).split(",")[1] ?? "";

/** Downloads a copy with all these files. It needs neither Python nor storage. */
export async function downloadCopy(files) {
  const shown = [...files].filter(([name]) => !/(^|\/)\./.test(name));
  const copy = await copyWith(await Promise.all(shown.map(async ([name, { bytes }]) => ({ name, data: await base64(bytes) }))));
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(copy), download: "duelscript-games.html" }).click();
}
