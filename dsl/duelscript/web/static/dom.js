// Builds elements and words them. Text only ever enters the page as text nodes, never as markup.

let sentences = {};

export const byId = (id) => document.getElementById(id);

export const language = () => document.documentElement.lang;

/** One of the page's sentences, with its gaps filled. */
export function say(key, values = {}) {
  return (sentences[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** Takes up a language, and words everything that the HTML marks. */
export function speak(lang, wording) {
  sentences = wording;
  document.documentElement.lang = lang;
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = say(node.dataset.say);
  for (const node of document.querySelectorAll("[data-label]")) node.setAttribute("aria-label", say(node.dataset.label));
  for (const node of document.querySelectorAll("button.icon[data-label]")) node.title = say(node.dataset.label);
  for (const node of document.querySelectorAll("[data-hint]")) node.placeholder = say(node.dataset.hint);
}

/** `el("p.muted", {id: "x"}, "text", child)`. A name with a hyphen is an attribute, and any other a property. */
export function el(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length > 0) node.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role" || name === "list") node.setAttribute(name, value);
    else node[name] = value;
  }
  return fill(node, ...children);
}

/** Replaces the node's children. Lists are opened, and what is false or empty is left out. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

export const button = (selector, text, onclick, more = {}) => el(selector, { type: "button", onclick, ...more }, text);

export const field = (label, control) => el("label.field", {}, el("span", {}, label), control);

/** Gives a select these [value, text] pairs, and keeps the chosen value if it is still among them. */
export function offer(select, pairs, chosen = select.value) {
  fill(select, pairs.map(([value, text]) => el("option", { value }, text)));
  if (pairs.some(([value]) => value === chosen)) select.value = chosen;
  return select;
}

/** A message, with what it has between backticks set as code. */
export const withCode = (text) => text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? el("code", {}, part) : part));

/** Shows the text in an alert box, or hides the box if there is none. */
export function warn(box, text) {
  fill(box, withCode(text ?? ""));
  box.hidden = !text;
  if (text) box.scrollIntoView({ block: "nearest" });
}

/** The letter of a Ctrl or Cmd shortcut, or null. With a Russian layout it is that of the key's place. */
export function shortcut({ ctrlKey, metaKey, altKey, key, code }) {
  if (!(ctrlKey || metaKey) || altKey) return null;
  return (/^[a-z]$/i.test(key) ? key : code.match(/^Key(.)$/)?.[1])?.toLowerCase() ?? null;
}

/** A chance that is neither nil nor certain is never rounded to either. */
export function percent(chance, digits = 1) {
  const format = new Intl.NumberFormat(language(), { style: "percent", maximumFractionDigits: digits });
  const step = 10 ** -(digits + 2);
  if (chance > 0 && chance < step / 2) return `< ${format.format(step)}`;
  if (chance < 1 - 1e-12 && chance >= 1 - step / 2) return `> ${format.format(1 - step)}`;
  return format.format(chance);
}

/** The browser may refuse its storage, and the page works without it. `set` tells whether the value was kept. */
function keeping(storage) {
  const attempt = (act, otherwise) => {
    try {
      return act(window[storage]);
    } catch {
      return otherwise;
    }
  };
  return {
    get: (key) => attempt((store) => JSON.parse(store.getItem(key)), null),
    set: (key, value) => attempt((store) => (value === null ? store.removeItem(key) : store.setItem(key, JSON.stringify(value))) ?? true, false),
    keys: (prefix) => attempt((store) => Object.keys(store).filter((key) => key.startsWith(prefix)), []),
  };
}

/** What the browser keeps between visits. */
export const kept = keeping("localStorage");

/** What this tab keeps across a reload. */
export const keptInTab = keeping("sessionStorage");
