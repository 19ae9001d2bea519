// The effects of one row: each is picked from a list, and has controls for its parameters and its clauses.

import { button, el, language, say } from "../dom.js";
import { addControl, control, menu, numberBox, picker, redrawn, remover } from "./controls.js";

const MOST_USUAL = 8;
const RECIPIENTS = ["self", "allies", "others"];

/** What each clause begins as, and its control. The keys are those of the exported JSON. */
const CLAUSES = {
  to: {
    start: () => "self",
    draw: (value, set, more) => picker(RECIPIENTS.map((one) => [one, say(`entry-to-${one}`)]), value, set, more),
  },
  chance: {
    start: () => 50,
    draw: (value, set, more) => el("span.joined", {}, numberBox(value, set, more), "%"),
  },
  if: {
    start: ({ traits: [trait], subjects }) => (trait ? { subject: subjects[0][0], trait: trait.name, test: trait.tests[0], value: trait.value?.start ?? null } : null),
    draw: (value, set, more, schema) => control({ type: "condition", subjects: schema.subjects }, value, set, more, schema),
  },
  after: {
    start: () => ({ turns: 1 }),
    draw: (value, set, more) => numberBox(value.turns, (turns) => set({ turns }), more),
  },
  "each turn": {
    start: () => ({ amount: 2, unit: "turn" }),
    draw: (value, set, more, schema) => control({ type: "duration", inTurns: true, label: more["aria-label"] }, value, set, {}, schema),
  },
};

const clauseWord = (key) => say(`entry-clause-${key.replace(" ", "-")}`);

export const newUse = (effect) => ({ effect: effect.name, arguments: effect.parameters.map((one) => (one.optional ? null : one.start)) });

const byUse = (schema) => schema.effects.toSorted((one, other) => other.uses - one.uses);

/** The effect that a new line begins with: the commonest that does something. */
export const usualEffect = (schema) => byUse(schema).find((one) => !one.marks) ?? schema.effects[0];

/** A long list has the commonest first, and the rest by the alphabet. */
function effectPicker(schema, name, set) {
  const usual = schema.effects.length > 2 * MOST_USUAL ? byUse(schema).filter((one) => one.uses > 0).slice(0, MOST_USUAL) : [];
  const rest = schema.effects.filter((one) => !usual.includes(one)).sort((one, other) => one.label.localeCompare(other.label, language()));
  const options = (effects) => effects.map((one) => el("option", { value: one.name }, one.label));
  const group = (key, effects) => el("optgroup", { label: say(key) }, options(effects));
  const select = el("select.effect", { "aria-label": say("entry-effect") }, usual.length > 0 ? [group("entry-usual-effects", usual), group("entry-other-effects", rest)] : options(rest));
  select.value = name;
  select.onchange = () => set(schema.effects.find((one) => one.name === select.value));
  return select;
}

function useEditor(uses, index, changed, remove, schema) {
  return redrawn("div.use", (again) => {
    const use = uses[index];
    const effect = schema.effects.find((one) => one.name === use.effect);
    const redraw = (focus) => {
      changed();
      again(focus);
    };
    function swap(next) {
      const clauses = next.marks ? {} : use;
      uses[index] = { ...clauses, ...newUse(next) };
      redraw(".effect");
    }
    const parameters = (effect?.parameters ?? []).map((spec, at) => {
      const set = (value) => changed((use.arguments[at] = value));
      return el("div.parameter", {}, el("span", {}, spec.label), control(spec, use.arguments[at], set, { "aria-label": spec.label }, schema));
    });
    const clauses = Object.entries(CLAUSES).filter(([key]) => key in use).map(([key, { draw }]) => {
      const own = draw(use[key], (value) => changed((use[key] = value)), { "aria-label": clauseWord(key) }, schema);
      return el("div.parameter", {}, el("span", {}, clauseWord(key)), own, remover(clauseWord(key), () => redraw(".effect", delete use[key])));
    });
    const unused = Object.keys(CLAUSES).filter((key) => !(key in use)).map((key) => [key, clauseWord(key)]);
    const addClause = (key) => redraw(".menu", (use[key] = CLAUSES[key].start(schema)));
    return [
      el("div.head", {}, effectPicker(schema, use.effect, swap), remove && remover(effect?.label ?? use.effect, remove)),
      el("div.bar", {}, parameters, clauses, effect && !effect.marks && unused.length > 0 && menu(say("entry-add-clause"), unused, addClause)),
    ];
  });
}

/** Changes the row's `effects` and `text` in place. With `mayBeEmpty`, the last effect can be removed too. */
export function rowEditor(row, changed, schema, mayBeEmpty = false) {
  let wantsText = false;
  return redrawn("div.stack.uses", (again) => {
    const redraw = (focus) => {
      changed();
      again(focus);
    };
    const canRemove = mayBeEmpty || row.effects.length > 1;
    const uses = row.effects.map((_, index) => useEditor(row.effects, index, changed, canRemove && (() => redraw(".add", row.effects.splice(index, 1))), schema));
    const label = say("entry-row-text");
    const hasText = wantsText || row.text !== null;
    const text = hasText && control({ type: "text", label }, row.text, (now) => changed((row.text = now)), { "aria-label": label, placeholder: label, className: "row-text" }, schema);
    const add = schema.effects.length > 0 && button("button.quiet.add", say("entry-add-effect"), () => redraw(".effect", row.effects.push(newUse(usualEffect(schema)))));
    const addText = !hasText && row.effects.length > 0 && button("button.quiet", say("entry-add-text"), () => again(".row-text", (wantsText = true)));
    return [uses, text, el("div.bar", {}, add, addText)];
  });
}

addControl("effects", (spec, value, set, more, schema) => {
  const row = structuredClone(value) ?? { effects: [], text: null };
  return rowEditor(row, () => set(row.effects.length > 0 ? structuredClone(row) : null), schema, Boolean(spec.optional));
});
