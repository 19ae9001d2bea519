// Opens the user's own files and zips, from a picker or dropped on the page.

import { byId, el, say, withCode } from "./dom.js";
import { asUploads, listed, openRoom, pickFiles, saveTyped } from "./file-work.js";
import { openImportBox } from "./import-box.js";
import { ask, go, state } from "./state.js";

// Of any other file only the name is sent, for the service to say that it was passed over.
const WORTH_READING = /\.(rules|fight|zip)/i;
const FOR_THE_BOX = /\.(csv|tsv|json|txt|xls[xm]?|ods)$/i;

export const chooseFiles = () => pickFiles(true, (files) => bringIn(files.map((file) => [file.name, file])));

/** `files` are `[name, blob]` pairs. */
function bringIn(files) {
  const [[firstName, first]] = files;
  if (files.length === 1 && state.file && FOR_THE_BOX.test(firstName) && !WORTH_READING.test(firstName)) return openImportBox(first);
  const [room, file] = [openRoom(say("bring-title")), state.file];

  async function send(taken) {
    const uploads = await asUploads(files.map(([name, blob]) => [name, WORTH_READING.test(name) ? blob : new Blob()]));
    await saveTyped();
    const answer = await ask("bring-in", { file, uploads, taken });
    if (answer.clashes) return offerChoice(answer.clashes);
    room.show(report(answer));
    const tab = /\.fight$/i.test(answer.file) ? "referee" : "write";
    await go(answer.file && room.isOpen() ? { tab, file: answer.file } : {});
  }

  function offerChoice(clashes) {
    const choices = [room.action("button.primary", say("bring-both"), () => send("both")), room.action("button", say("bring-replace"), () => send("replace"))];
    room.show(listed(say("bring-clashes"), clashes), el("p.muted", {}, say("bring-choice-about")), el("div.bar", {}, choices));
  }

  return room.begin(() => send("ask"));
}

function report({ file, added, same, replaced, renamed, passed, lacking }) {
  return [
    !file && el("p.alert.mild", {}, withCode(say("bring-nothing"))),
    listed(say("bring-lacking"), lacking, "div.alert.mild"),
    listed(say("bring-added"), added),
    listed(say("bring-same"), same),
    listed(say("bring-replaced"), replaced),
    listed(say("bring-renamed"), renamed.map((names) => names.join(" → "))),
    listed(say("bring-passed"), passed.map((parts) => parts.join(" — "))),
  ];
}

/** A dropped folder gives its files, with their paths. */
async function filesOf(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))]];
  const [reader, found] = [entry.createReader(), []];
  for (let batch; (batch = await new Promise((...ends) => reader.readEntries(...ends))).length > 0; ) {
    for (const inner of batch) if (!inner.name.startsWith(".")) found.push(...(await filesOf(inner)));
  }
  return found;
}

export function takeDrops() {
  const cover = byId("drop-cover");
  const listen = (type, react) =>
    addEventListener(
      type,
      (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        cover.textContent = say("files-drop");
        cover.hidden = type !== "dragover";
        react?.(event.dataTransfer);
      },
      { capture: true },
    );
  listen("dragover");
  listen("dragleave");
  listen("drop", async ({ items }) => {
    const dropped = [...items].filter((item) => item.kind === "file").map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
    const found = await Promise.all(dropped.map(([entry, file]) => (entry?.isDirectory ? filesOf(entry) : [[file.name, file]])));
    if (found.flat().length > 0) bringIn(found.flat());
  });
}
