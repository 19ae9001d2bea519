// The dialog that makes a new game, or a new file in the open one.

import { openDialog } from "./dialog.js";
import { el, field, offer, say } from "./dom.js";
import { ask, go } from "./state.js";

export async function askForNewFile() {
  const template = offer(el("select"), (await ask("templates")).templates);
  const name = el("input", { required: true, autocomplete: "off", placeholder: say("name-hint") });
  openDialog({
    title: say("new-file"),
    body: [field(say("template"), template), field(say("file-name"), name)],
    action: say("create"),
    async submit() {
      const { file } = await ask("new", { template: template.value, name: name.value });
      await go({ tab: "write", file });
    },
  });
}
