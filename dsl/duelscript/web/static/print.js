// The Print pane: the rulebook or the cards, in a frame that may run no script.

import { byId, language, offer, say } from "./dom.js";
import { askingForLatest, page } from "./server.js";

const askLatest = askingForLatest();

export function setUp() {
  byId("document").onchange = byId("cards-for").onchange = () => page.go();
  byId("print-now").onclick = () => byId("paper").contentWindow.print();
}

export async function show() {
  const outline = await askLatest("outline");
  if (outline === null) return;
  const what = offer(byId("document"), [["book", say("book")], ["cards", say("cards")]]).value;
  const owner = offer(byId("cards-for"), [["", say("everyone")], ...outline.everyone]);
  owner.parentNode.hidden = what !== "cards";
  const query = new URLSearchParams({ file: page.file, lang: language(), owner: owner.value });
  const frame = byId("paper");
  frame.title = say(what);
  byId("open-paper").href = `/paper/${what}?${query}`;
  frame.contentWindow.location.replace(byId("open-paper").href);
}
