// The fight's log. A line that has clauses behind it opens to show them.

import { button, byId, el, fill, say } from "./dom.js";

let shown = { story: null, count: 0 };

/** `story` names the fight and its reader. While that stays the same, new lines are read out to a screen reader. */
export function showLog({ lines, earlier }, story, showEarlier) {
  const [box, count] = [byId("log"), earlier + lines.length];
  const fromEnd = story === shown.story && count === shown.count ? box.scrollHeight - box.scrollTop : 0;
  const seen = JSON.stringify([story, earlier, lines]);
  if (seen === shown.seen) return;
  fill(box, earlier > 0 && button("button", say("earlier"), showEarlier), lines.map(logLine));
  box.scrollTop = box.scrollHeight - fromEnd;
  const added = story === shown.story && count > shown.count ? lines.slice(shown.count - count) : [];
  byId("news").textContent = added.map((line) => line.text).join(" ");
  shown = { story, count, seen };
}

function logLine({ style, text, why }) {
  if (why.length === 0) return el(`div.line.${style}`, {}, text);
  const clauses = why.map((clause) => el("p.clause", {}, clause));
  const ontoggle = ({ target }) => target.open && target.scrollIntoView({ block: "nearest" });
  return el(`details.line.${style}`, { ontoggle }, el("summary", { title: say("why") }, text), clauses);
}
