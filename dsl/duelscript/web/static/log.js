// The fight's log. A line that has clauses behind it opens to show them.

import { button, byId, el, fill, say } from "./dom.js";

let shown = { count: null, nodes: new Map() };

export function wipeLog() {
  shown = { count: null, nodes: new Map() };
  for (const id of ["log", "news"]) fill(byId(id));
}

/** Lines that are new since the last time are marked, and read out to a screen reader. */
export function showLog({ lines, earlier }, showEarlier) {
  const [box, count] = [byId("log"), earlier + lines.length];
  const fromEnd = count === shown.count ? box.scrollHeight - box.scrollTop : 0;
  const nodes = new Map();
  const add = (key, make) => nodes.set(key, shown.nodes.get(key) ?? make());
  if (earlier > 0) add(say("earlier"), () => button("button", say("earlier"), showEarlier));
  lines.forEach((line, index) => add(JSON.stringify([earlier + index, line]), () => logLine(line)));
  const added = shown.count !== null && count > shown.count ? lines.slice(shown.count - count) : [];
  if (count !== shown.count) [...nodes.values()].forEach((node, index) => node.classList.toggle("fresh", index >= nodes.size - added.length));
  arrange(box, new Set(nodes.values()));
  box.scrollTop = box.scrollHeight - fromEnd;
  byId("news").textContent = added.map((line) => line.text).join(" ");
  shown = { count, nodes };
}

/** Lines that are there already are left alone, which is quicker and keeps their clauses open. */
function arrange(box, nodes) {
  for (const child of [...box.children]) if (!nodes.has(child)) child.remove();
  let next = box.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else box.insertBefore(node, next);
  }
}

function logLine({ style, text, why }) {
  if (why.length === 0) return el(`div.line.${style}`, {}, text);
  const clauses = why.map((clause) => el("p.clause", {}, clause));
  const ontoggle = ({ target }) => target.open && target.scrollIntoView({ block: "nearest" });
  return el(`details.line.${style}`, { ontoggle }, el("summary", { title: say("why") }, text), clauses);
}
