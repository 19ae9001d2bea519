// Shows which file and pane are chosen: in the header, the window's title and the address.

import { byId, el, fill } from "./dom.js";
import { state } from "./state.js";

const links = [...document.querySelectorAll("nav a")];
const TABS = links.map((link) => link.hash.slice(1));

let listed = null;

const address = (tab) => `#${tab}/${encodeURIComponent(state.file ?? "")}`;
const folderOf = (file) => file.split("/").slice(0, -1).join("/");
const nameOf = (file) => file.split("/").at(-1);

export function fromAddress(href) {
  const [name, file] = new URL(href).hash.slice(1).split("/");
  try {
    return { tab: TABS.includes(name) ? name : undefined, file: decodeURIComponent(file ?? "") || undefined };
  } catch {
    return {};
  }
}

/** `how` is "pushState" or "replaceState". */
export function showPlace(how) {
  if (location.hash !== address(state.tab)) history[how](null, "", address(state.tab));
  document.title = [state.file, "duelscript"].filter(Boolean).join(" · ");
  document.body.dataset.tab = state.tab;
  showPicker([...new Set([...state.files, state.file].filter(Boolean))]);
  fill(byId("lang-code"), state.lang.toUpperCase());
  for (const [index, link] of links.entries()) {
    link.href = address(TABS[index]);
    link.setAttribute("aria-current", TABS[index] === state.tab ? "page" : "false");
  }
}

/** The select is transparent, and lies over the file's name and folder, which a select would cut from the wrong end. */
function showPicker(files) {
  const picker = byId("file");
  // Filling it again would close it.
  if (listed !== JSON.stringify(files)) {
    const options = (folder) => files.filter((file) => folderOf(file) === folder).map((value) => el("option", { value }, nameOf(value)));
    fill(picker, [...new Set(files.map(folderOf))].map((label) => (label ? el("optgroup", { label }, options(label)) : options(label))));
    listed = JSON.stringify(files);
  }
  picker.value = picker.title = state.file ?? "";
  picker.parentNode.hidden = files.length === 0;
  const name = [...nameOf(picker.value)];
  // A long name loses its middle, since its end tells it from its neighbours.
  fill(byId("file-name"), el("span", {}, name.slice(0, -10).join("")), el("span", {}, name.slice(-10).join("")));
  fill(byId("file-folder"), folderOf(picker.value));
}
