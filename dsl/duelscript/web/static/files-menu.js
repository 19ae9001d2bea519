// The menu behind the header's Files button, and the downloads that it offers.

import { askToDelete, askToRename, showDeleted } from "./arrange.js";
import { chooseFiles, takeDrops } from "./bring-in.js";
import { button, byId, el, field, offer, say } from "./dom.js";
import { download, openRoom, saveTyped } from "./file-work.js";
import { openImportBox } from "./import-box.js";
import { askForNewFile } from "./new-file.js";
import { ask, state } from "./state.js";
import { copyWith } from "./transport.js";

export function setUp() {
  document.body.append(el("input", { id: "file-picker", type: "file", hidden: true }), el("div", { id: "drop-cover", hidden: true }));
  byId("files-menu").onclick = openMenu;
  byId("import-open").onclick = () => openImportBox();
  takeDrops();
}

function openMenu() {
  const [room, file] = [openRoom(say("files")), state.file];
  const opener = (key, open) => button("button", say(key), () => open());
  const saver = (key, make) => room.action("button", say(key), () => saveTyped().then(make).then(download));
  const takeOut = (what) => () => ask("take-out", { file, what });
  const group = (key, buttons, note) => el("section.file-group", {}, el("h3", {}, say(key)), buttons, note && el("p.muted", {}, say(note)));

  async function pageCopy() {
    const { title, files } = await ask("game-files", { file });
    return { name: `${title}.html`, blob: await copyWith(files) };
  }

  const savers = [
    saver("files-this-file", takeOut("file")),
    saver("files-this-game", takeOut("game")),
    saver("files-everything", takeOut("everything")),
    saver("export-workbook", () => ask("export-workbook", { file })),
    /\.fight$/i.test(file) && opener("copy-player", askForPlayersCopy),
    copyWith && saver("files-page-copy", pageCopy),
  ];
  room.show(
    group("files-add", [opener("new-file", askForNewFile), opener("files-open", chooseFiles), file && opener("import-open", openImportBox)]),
    file && group("files-save-and-send", savers, copyWith ? "files-page-copy-about" : "files-no-page-copy"),
    group("files-tidy", [file && [opener("arrange-rename", askToRename), opener("arrange-delete", askToDelete)], opener("arrange-deleted", showDeleted)]),
  );
}

function askForPlayersCopy() {
  const [room, file] = [openRoom(say("copy-player-title")), state.file];
  return room.begin(async () => {
    await saveTyped();
    const { everyone } = await ask("outline", { file });
    const readers = [["players", say("copy-all-players")], ...everyone.map(([name, shown]) => [`fighter:${name}`, shown])];
    const reader = offer(el("select"), readers, state.reader);
    const save = room.action("button.primary", say("copy-save"), () => ask("players-copy", { file, reader: reader.value }).then(download));
    room.show(el("p", {}, say("copy-player-about")), field(say("copy-for"), reader), el("div.bar", {}, save));
  });
}
