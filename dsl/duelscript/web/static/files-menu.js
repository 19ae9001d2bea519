// The menu behind the header's Files button.

import { openDialog } from "./dialog.js";
import { button, byId, say } from "./dom.js";
import { askForNewFile } from "./new-file.js";

export function setUp() {
  byId("files-menu").onclick = () => openDialog({ title: say("files"), body: button("button", say("new-file"), askForNewFile) });
}
