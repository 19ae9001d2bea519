// Renames and deletes the open file or its game, and puts back what was deleted.

import { el, field, fill, language, offer, say, withCode } from "./dom.js";
import { listed, openRoom, saveTyped } from "./file-work.js";
import { ask, go, state, update } from "./state.js";

function whatPicker(found, choices) {
  const names = { file: found.file.files[0].split("/").at(-1), game: found.game.name ?? "" };
  return offer(el("select"), choices.map((what) => [what, say(`arrange-${what}`, { name: names[what] })]));
}

export function askToRename() {
  const [room, file] = [openRoom(say("arrange-rename")), state.file];

  async function rename(from, what, name) {
    await saveTyped();
    const renamed = (await ask("rename", { file: from, what, name })).file;
    await go(state.file === from ? { file: renamed } : {});
    return renamed;
  }

  return room.begin(async () => {
    const found = await ask("belonging", { file });
    const what = whatPicker(found, found.game.name ? ["game", "file"] : ["file"]);
    const [name, users] = [el("input", { autocomplete: "off" }), el("div")];
    what.onchange = () => {
      name.value = found[what.value].name;
      fill(users, listed(say("arrange-users-follow"), found[what.value].users));
    };
    what.onchange();

    async function submit() {
      const chosen = what.value;
      const renamed = await rename(file, chosen, name.value);
      const undo = room.action("button", say("arrange-undo"), () => rename(renamed, chosen, found[chosen].name).then(() => void room.close()));
      room.show(el("p", {}, withCode(say("arrange-renamed", { name: renamed }))), el("div.bar", {}, undo));
    }

    const confirm = room.action("button.primary", say("arrange-rename"), submit);
    room.show(field(say("arrange-what"), what), field(say("arrange-new-name"), name), users, el("div.bar", {}, confirm));
  });
}

export function askToDelete() {
  const [room, file] = [openRoom(say("arrange-delete")), state.file];
  return room.begin(async () => {
    const found = await ask("belonging", { file });
    const [what, outcome] = [whatPicker(found, found.game.files.length > 1 ? ["file", "game"] : ["file"]), el("div.file-room")];
    what.onchange = () => {
      const { files, users } = found[what.value];
      fill(outcome, listed(say("arrange-will-go"), files), listed(say("arrange-will-break"), users, "div.alert.mild"));
    };
    what.onchange();

    async function submit() {
      const names = found[what.value].files;
      await saveTyped();
      const { batch } = await ask("delete", { names });
      // The editor would keep a file that has gone, in case its text were the only copy.
      if (names.includes(state.file)) update({ file: null });
      await go();
      const undo = batch && room.action("button", say("arrange-undo"), () => restore(room, batch));
      room.show(listed(say("arrange-gone"), names), el("div.bar", {}, undo));
    }

    room.show(field(say("arrange-what"), what), outcome, el("div.bar", {}, room.action("button.primary", say("arrange-delete"), submit)));
  });
}

async function restore(room, batch) {
  const { file, files } = await ask("restore", { batch });
  await go(file && room.isOpen() ? { file } : {});
  if (file) room.show(listed(say("arrange-restored"), files));
  else room.close();
}

export function showDeleted() {
  const room = openRoom(say("arrange-deleted"));
  const time = new Intl.DateTimeFormat(language(), { dateStyle: "medium", timeStyle: "short" });
  const row = ({ batch, files }) =>
    el("div.deleted-batch", {}, listed(time.format(Number(batch)), files), room.action("button", say("arrange-restore"), () => restore(room, batch)));
  return room.begin(async () => {
    const { batches } = await ask("deleted");
    room.show(batches.length > 0 ? batches.map(row) : el("p", {}, say("arrange-none-deleted")));
  });
}
