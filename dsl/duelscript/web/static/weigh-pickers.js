// The controls of the Weigh pane. Each is drawn from what the file has `offered` and from what is `chosen`.
// It gives its `nodes`, and the `fields` to ask with, which are null while there is nothing to ask.

import { el, field, fill, say } from "./dom.js";

const FEW_VALUES = 8;
const EITHER_WAY = 2;

/** The item whose `key` is chosen, or else the first. */
const among = (items, key) => items.find((one) => one.key === key) ?? items[0];

/** An item has a `key`, is `shown`, and may be in a `group`. */
function picker(label, name, items, current, choose) {
  const select = el("select", { name, onchange: () => choose(select.value) });
  const option = ({ key, shown }) => el("option", { value: key, selected: key === current.key }, shown);
  const group = (title) => {
    const options = items.filter((one) => one.group === title).map(option);
    return title ? el("optgroup", { label: title }, options) : options;
  };
  return field(label, fill(select, [...new Set(items.map((one) => one.group))].map(group)));
}

function tick(label, name, checked, choose) {
  return el("label.tick", {}, el("input", { type: "checkbox", name, checked, onchange: ({ target }) => choose(target.checked) }), label);
}

/** What is typed is noted at once, but the controls are not drawn again under the user's fingers. */
function typed(label, selector, name, value, note, more = {}) {
  return field(label, el(selector, { name, value, autocomplete: "off", autocapitalize: "off", spellcheck: false, oninput: ({ target }) => note(target.value), ...more }));
}

/** Best play is chosen once, for all that is asked about the fight. */
const ofFight = ({ has_two_sides }, chosen) => ({ best: has_two_sides && chosen.best === true });

export function odds(offered, chosen, { choose }) {
  const fields = ofFight(offered, chosen);
  return { nodes: offered.has_two_sides && tick(say("best-play"), "best", fields.best, (best) => choose({ best })), fields };
}

export const plays = (offered, chosen) => ({ nodes: [], fields: ofFight(offered, chosen) });

export function measure(offered, chosen, { choose, note }) {
  const owners = [...offered.measurable, { key: "formula", shown: say("measure-formula") }];
  const owner = among(owners, chosen.measured);
  const line = owner.lines && among(owner.lines, chosen.measuredLine);
  const nodes = [
    picker(say("measure-whose"), "measured", owners, owner, (measured) => choose({ measured })),
    line
      ? picker(say("measure-what"), "measuredLine", owner.lines, line, (measuredLine) => choose({ measuredLine }))
      : typed(say("measure-formula"), "input", "formula", chosen.formula ?? "", (formula) => note({ formula })),
  ];
  const expression = line ? line.written : chosen.formula?.trim();
  return { nodes, fields: expression ? { ...ofFight(offered, chosen), expression } : null };
}

export function vary(offered, chosen, { choose, note }) {
  if (offered.variable.length === 0) return { nodes: el("p.muted", {}, say("vary-nothing-offered")), fields: null };
  const owner = among(offered.variable, chosen.varied);
  const line = among(owner.lines, chosen.variedLine);
  const given = chosen.values?.of === line.written ? chosen.values : {};
  const keep = (change) => note(({ values }) => ({ values: { ...(values?.of === line.written ? values : {}), of: line.written, ...change } }));
  const [inputs, values] = VALUES[line.form](line, given, keep, offered);
  const nodes = [
    picker(say("vary-where"), "varied", offered.variable, owner, (varied) => choose({ varied })),
    picker(say("vary-what"), "variedLine", owner.lines, line, (variedLine) => choose({ variedLine })),
    line.about && el("p.muted.whole", {}, line.about),
    inputs,
  ];
  const asked = line.form === "all" ? line.written : values && `${line.written}=${values}`;
  return { nodes, fields: asked ? { ...ofFight(offered, chosen), vary: asked } : null };
}

/** For each form of a value: its inputs, and the values that they hold, as they are written. */
const VALUES = {
  all: () => [[], ""],
  number({ now, lowest, highest }, given, keep) {
    const { from = String(Math.max(lowest, now - EITHER_WAY)), to = String(Math.min(highest, now + EITHER_WAY)) } = given;
    const end = (label, name, value) => typed(label, "input", name, value, (text) => keep({ [name]: text }), { type: "number", min: lowest, max: highest, required: true });
    return [[end(say("vary-from"), "from", from), end(say("vary-to"), "to", to)], from && to && `${Number(from)}..${Number(to)}`];
  },
  choice({ list, now }, given, keep, { lists }) {
    const keys = lists[list].map(([key]) => key);
    const ticked = (given.ticked ?? (keys.length > FEW_VALUES ? [now] : keys)).filter((key) => keys.includes(key));
    const changed = () => keep({ ticked: [...box.querySelectorAll(":checked")].map((one) => one.name) });
    const box = el("div.ticks.whole", { role: "group", "aria-label": say("vary-values") }, lists[list].map(([key, shown]) => tick(shown, key, ticked.includes(key), changed)));
    return [box, ticked.join(", ")];
  },
  lines({ now, is_list }, { text = now }, keep) {
    const values = text.split("\n").filter((one) => one.trim());
    const box = typed(say("vary-lines"), "textarea", "text", text, (written) => keep({ text: written }), { rows: 3 });
    box.classList.add("whole");
    return [box, values.map((one) => (is_list ? `[${one}]` : one)).join(", ")];
  },
};

export function balance(offered, chosen, { choose }) {
  const [fighters, traits] = [[{ key: "", shown: say("balance-everyone") }, ...offered.cast], [{ key: "", shown: say("balance-no-tuning") }, ...offered.tunable]];
  const [fighter, trait, best] = [among(fighters, chosen.fighter), among(traits, chosen.tune), chosen.balanceBest === true];
  const nodes = [
    picker(say("balance-for"), "fighter", fighters, fighter, (key) => choose({ fighter: key })),
    offered.tunable.length > 0 && picker(say("balance-tune"), "tune", traits, trait, (tune) => choose({ tune })),
    tick(say("best-play"), "balanceBest", best, (balanceBest) => choose({ balanceBest })),
  ];
  return { nodes, fields: { fighter: fighter.key, tune: trait.key, best } };
}
