// The control for each type of value that Python describes. Each calls `set` with the value as it now stands.

import { button, el, fill, offer, say } from "../dom.js";

let lastId = 0;
export const newId = () => `entry-${++lastId}`;

/** What is typed goes to Python as it is, unless it is a whole number or nothing. */
const typed = (text) => (text.trim() === "" ? null : /^\s*[-+]?\d{1,15}\s*$/.test(text) ? Number(text) : text);

export const textBox = (value, set, more = {}) =>
  el("input", { value: value ?? "", autocomplete: "off", oninput: ({ target }) => set(target.value), ...more });

/** A phone's keypad for numbers has no minus. */
export const numberBox = (value, set, { lowest = 0, ...more } = {}) =>
  textBox(value, (text) => set(typed(text)), { className: "number", inputMode: lowest !== null && lowest >= 0 ? "numeric" : "text", ...more });

/** A select over any JSON values. One that is no longer on offer stays in it, so that it is seen and not swapped. */
export function picker(pairs, value, set, more = {}) {
  const all = pairs.some(([one]) => one === value) ? pairs : [[value, value === null ? "—" : String(value)], ...pairs];
  const select = offer(el("select", more), all.map(([, text], index) => [String(index), text]));
  select.selectedIndex = all.findIndex(([one]) => one === value);
  select.onchange = () => set(all[select.selectedIndex][0]);
  return select;
}

/** A select that acts at once, and shows its title again. */
export function menu(title, pairs, act) {
  const select = picker([[null, title], ...pairs], null, (value) => {
    select.selectedIndex = 0;
    if (value !== null) act(value);
  }, { "aria-label": title, className: "menu" });
  return select;
}

export const remover = (what, act) => button("button.remove", "×", act, { "aria-label": say("entry-remove", { what }) });

/** A box that `draw` fills, and fills again when it calls what it is given. The focus stays in the box. */
export function redrawn(selector, draw) {
  const box = el(selector, { tabIndex: -1 });
  const again = (focus) => {
    const hadFocus = box.contains(document.activeElement);
    fill(box, draw(again));
    if (hadFocus) (([...box.querySelectorAll(focus ?? ":not(*)")].at(-1)) ?? box).focus({ preventScroll: true });
  };
  return fill(box, draw(again));
}

const MOST_LISTED = 12;

function number(spec, value, set, more) {
  const { lowest, highest } = spec;
  if (lowest !== null && highest !== null && highest - lowest < MOST_LISTED) {
    const options = Array.from({ length: highest - lowest + 1 }, (_, index) => [lowest + index, String(lowest + index)]);
    return pick({ ...spec, options }, value, set, more);
  }
  const placeholder = spec.default ?? (lowest === null ? "" : highest === null ? `≥ ${lowest}` : `${lowest}–${highest}`);
  return numberBox(value, set, { lowest, placeholder, ...more });
}

function pick(spec, value, set, more) {
  if (spec.options.length === 0 && !spec.optional && value === null) return el("span.muted", {}, say("entry-none-yet", { what: spec.of }));
  return picker([...(spec.optional || spec.worked_out ? [[null, "—"]] : []), ...spec.options], value, set, more);
}

function flag(spec, value, set, more) {
  if (spec.optional || spec.worked_out || !spec.name) return pick({ ...spec, options: [[true, say("entry-yes")], [false, say("entry-no")]] }, value, set, more);
  return el("input", { type: "checkbox", checked: value === true, onchange: ({ target }) => set(target.checked), ...more });
}

/** A text may have a version for each language. */
function text(spec, value, set, more) {
  const versions = [value ?? ""].flat();
  const boxes = versions.map((version, index) =>
    textBox(version, (now) => {
      versions[index] = now;
      const given = versions.filter((one) => one.trim());
      set(given.length > 1 ? given : (given[0] ?? null));
    }, index === 0 ? more : { "aria-label": say("entry-translation", { what: spec.label }) }));
  return el("div.stack", {}, boxes);
}

function dice(spec, value, set, more, schema) {
  const box = textBox(value, (now) => set(now.trim() || null), { className: "dice", autocapitalize: "off", spellcheck: false, ...more });
  if (!spec.name) return box;
  const choose = (one) => button("button", one, () => set((box.value = one)));
  return el("div.stack", {}, box, el("div.bar.usual", { role: "group", "aria-label": say("entry-usual-dice") }, schema.dice.map(choose)));
}

/** With `inTurns`, there is no other unit. */
function duration(spec, value, set, more, schema) {
  const now = { amount: 1, ...value };
  const units = schema.units.slice(0, spec.inTurns ? 1 : undefined).map(([unit, word]) => [`unit ${unit}`, word]);
  const endless = schema.endless.map(([name, word]) => [`open ${name}`, word]);
  let chosen = value && (value.open ? `open ${value.open}` : `unit ${value.unit}`);
  const amount = numberBox(now.amount, (typedNow) => tell((now.amount = typedNow)), { inputMode: "decimal", "aria-label": spec.label });
  const show = () => (amount.hidden = !chosen?.startsWith("unit"));
  function tell() {
    show();
    set(chosen && (amount.hidden ? { open: chosen.slice(5) } : { amount: now.amount, unit: chosen.slice(5) }));
  }
  const none = spec.optional ? [[null, spec.name ? "—" : say("entry-no-time")]] : [];
  show();
  return el("span.joined", {}, amount, picker([...none, ...units, ...endless], chosen, (one) => tell((chosen = one)), { ...more, "aria-label": say("entry-unit", { what: spec.label }) }));
}

/** An empty list differs from none at all where the default is not empty: then a box says which is meant. */
function list(spec, value, set, more, schema) {
  const items = [...(value ?? [])];
  const mayBeUnset = spec.optional || spec.worked_out;
  let isNone = mayBeUnset && value?.length === 0;
  const tell = () => set(items.length > 0 || isNone || !mayBeUnset ? [...items] : null);
  return redrawn("div.bar.items", (again) => {
    const change = (act) => (given) => {
      act(given);
      tell();
      again(".menu, .add");
    };
    const { options } = spec.item;
    const shown = items.map((item, index) => {
      const label = options ? (options.find(([one]) => one === item)?.[1] ?? item) : `${spec.label} ${index + 1}`;
      const own = options ? label : control({ ...spec.item, label }, item, (now) => tell((items[index] = now)), { "aria-label": label }, schema);
      return el("span.chip", {}, own, remover(label, change(() => items.splice(index, 1))));
    });
    const add = options
      ? options.length > 0 ? Object.assign(menu(say("entry-add"), options, change((one) => items.push(one))), { id: more.id ?? "", ariaLabel: `${spec.label}: ${say("entry-add")}` }) : el("span.muted", {}, say("entry-none-yet", { what: spec.item.of }))
      : button("button.add", say("entry-add"), change(() => items.push(spec.item.start)), { "aria-label": `${spec.label}: ${say("entry-add")}` });
    const none = el("input", { type: "checkbox", checked: isNone, onchange: ({ target }) => tell((isNone = target.checked)) });
    return [shown, add, mayBeUnset && items.length === 0 && el("label.check", {}, none, say("entry-none-at-all"))];
  });
}

/** One that is in the file is shown as its text. A new one is put together from lists, or typed. */
function condition(spec, value, set, more, schema) {
  const begin = (trait, subject) => ({ subject, trait: trait.name, test: trait.tests[0], value: trait.value?.start ?? null });
  const canBuild = schema.traits.length > 0 && spec.subjects.length > 0;
  let now = value;
  return redrawn("div.bar.condition", (again) => {
    const swap = (next, focus) => {
      set((now = next));
      again(focus);
    };
    if (now === null || typeof now === "string") {
      const build = () => swap(begin(schema.traits[0], spec.subjects[0][0]), ".trait");
      return [textBox(now, (typedNow) => set((now = typedNow || null)), { autocapitalize: "off", ...more }), canBuild && button("button", say("entry-build"), build)];
    }
    const trait = schema.traits.find((one) => one.name === now.trait) ?? schema.traits[0];
    const part = (key) => (one) => set((now = { ...now, [key]: one }));
    const named = (key) => ({ "aria-label": say(`entry-condition-${key}`), className: key });
    return [
      picker(spec.subjects, now.subject, part("subject"), named("subject")),
      picker(schema.traits.map((one) => [one, one.label]), trait, (one) => swap(begin(one, now.subject), ".trait"), named("trait")),
      picker(trait.tests.map((one) => [one, say(`entry-test-${one}`)]), now.test, part("test"), named("test")),
      trait.value && control(trait.value, now.value, part("value"), { "aria-label": say("entry-condition-value") }, schema),
      button("button.quiet", say("entry-type-it"), () => swap(null, "input")),
    ];
  });
}

/** Lines that no control can hold. */
export function keptText(value, set, label) {
  const rows = Math.min(8, value.kept.split("\n").length + 1);
  const box = el("textarea.kept", { value: value.kept, rows, spellcheck: false, autocapitalize: "off", "aria-label": label });
  box.oninput = () => set({ ...value, kept: box.value });
  return el("div.stack", {}, box, el("small.muted", {}, say("entry-kept")));
}

const CONTROLS = { number, pick, flag, text, dice, duration, list, condition };

/** `more` has the properties that name the control. */
export const control = (spec, value, set, more, schema) => CONTROLS[spec.type](spec, value ?? null, set, more, schema);

export function addControl(type, make) {
  CONTROLS[type] = make;
}
