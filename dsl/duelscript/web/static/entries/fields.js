// The body of a form: its names, its usual fields, its table, and the other fields folded away.

import { button, el, say } from "../dom.js";
import { control, keptText, newId, picker, redrawn, remover, textBox } from "./controls.js";
import { notesFor, tableEditor } from "./table.js";

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const isKept = (value) => typeof value?.kept === "string";
const NARROW = ["number", "pick", "flag"];

function names(form, changed) {
  const id = newId();
  const first = textBox(form.names[0], (name) => changed((form.names[0] = name)), { id, name: "name" });
  const others = redrawn("div.bar.items", (again) => {
    const shown = form.names.slice(1).map((name, index) => {
      const box = textBox(name, (now) => changed((form.names[index + 1] = now)), { "aria-label": say("entry-alias") });
      return el("span.chip", {}, box, remover(say("entry-alias"), () => again(".add", form.names.splice(index + 1, 1), changed())));
    });
    return [shown, button("button.quiet.add", say("entry-add-alias"), () => again("input", form.names.push("")))];
  });
  return el("div.field.wide", {}, el("label", { htmlFor: id }, say("entry-name")), first, others, notesFor("names"));
}

/** A field that is put back to its default loses its line, unless the file had that very value. */
function field(spec, { form, was, schema }, changed) {
  const { name, label } = spec;
  const isTyped = ["number", "text", "dice"].includes(spec.type);
  function set(value) {
    const isUnset = same(value, spec.default) || (value === null && (isTyped || !spec.optional));
    if (isUnset && !(name in was.values && same(value, was.values[name]))) delete form.values[name];
    else form.values[name] = value;
    changed();
  }
  const box = redrawn("div.field", (again) => {
    const id = newId();
    const value = name in form.values ? form.values[name] : spec.default;
    const own = isKept(value)
      ? [keptText(value, set, label), button("button.quiet", say("entry-clear"), () => again("input, select", delete form.values[name], changed()))]
      : control(spec, value, set, { id }, schema);
    const about = spec.worked_out ? "entry-worked-out" : spec.type === "list" && spec.optional && "entry-list-unset";
    const hint = about && el("small.muted", {}, say(about));
    const sentence = spec.type === "effects" && el("p.sentence.muted", { "data-sentence": `field ${name}` });
    const title = el("label", { htmlFor: id }, label);
    return [own.type === "checkbox" ? el("div.check", {}, own, title) : [title, own], hint, sentence, notesFor(`field ${name}`)];
  });
  box.classList.toggle("wide", !NARROW.includes(spec.type) || isKept(form.values[name]));
  return box;
}

/** Lines that are no field and no row. They are mistakes, and can be mended or removed here. */
function others(form, changed) {
  return redrawn("div.stack.wide", (again) =>
    form.others.map((other, index) => {
      const remove = button("button.quiet", say("entry-clear"), () => again(null, form.others.splice(index, 1), changed()));
      return el("div.stack", {}, keptText(other, (now) => changed((form.others[index] = now)), say("entry-other-line")), notesFor(`other ${index}`), remove);
    }));
}

/** `draft` has the `schema`, the `form`, which is changed in place, and what it `was`. */
export function formBody(draft, changed) {
  const { schema, form } = draft;
  const isUsual = (spec) => spec.usual || spec.name in form.values;
  const fields = (specs) => specs.map((spec) => field(spec, draft, changed));
  const rare = schema.fields.filter((spec) => !isUsual(spec));
  const homes = !draft.name && schema.files.length > 1 &&
    el("label.field.wide", {}, el("span", {}, say("entry-home")), picker(schema.files.map((one) => [one, one]), draft.home, (home) => changed((draft.home = home))));
  const table = schema.table &&
    el("section.stack.wide.table", {}, el("div.bar", {}, el("h3", {}, schema.table.label), el("select.cases", { "aria-label": say("entry-case"), hidden: true })), el("small.muted", {}, say("entry-table-about")), tableEditor(form, changed, schema));
  return el("div.fields", {},
    names(form, changed),
    fields(schema.fields.filter(isUsual)),
    table,
    form.others.length > 0 && others(form, changed),
    (rare.length > 0 || homes) && el("details.wide.rare", {}, el("summary", {}, say("entry-more")), el("div.fields", {}, fields(rare), homes)),
    el("details.wide", {}, el("summary", {}, say("entry-as-text")), el("pre.written")));
}
