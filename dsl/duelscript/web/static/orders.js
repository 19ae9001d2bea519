// The master's orders and overrides, as buttons with pickers.

import { openDialog } from "./dialog.js";
import { playMove } from "./dice.js";
import { button, el, field, fill, offer, say } from "./dom.js";
import { askForDialog, change, view } from "./fight.js";
import { onTap, showResult } from "./tapping.js";

const capitalised = (text) => text.replace(/^./u, (letter) => letter.toUpperCase());

/** A button for each order that the system declares, and one that skips whoever must decide. */
export function orderButtons() {
  if (view.reader !== "master") return [];
  const { skip, waiting } = view.fight ?? {};
  return [
    skip && button("button", say("skip-fighter", waiting), onTap(() => playMove(skip))),
    view.orders.map(([name, shown]) => button("button", capitalised(shown), onTap(() => askForOrder(name, capitalised(shown))))),
  ];
}

/** A control, and a function that gives what it holds as a list. With no `options`, the value is typed. */
function picker({ label, options, is_count, is_list }, now = []) {
  if (options && is_list) {
    const values = [...now];
    const [chosen, more] = [el("div.bar"), el("select")];
    const names = new Map(options);
    const drop = (value, at) => {
      const shown = names.get(value) ?? value;
      return button("button", `${shown} ×`, () => draw(values.splice(at, 1)), { "aria-label": say("take-off", { shown }) });
    };
    const draw = () => {
      fill(chosen, values.map(drop));
      offer(more, [["", say("add-to-list")], ...options], "");
    };
    more.onchange = () => draw(values.push(more.value));
    draw();
    return { node: [field(label, more), chosen], read: () => values };
  }
  const control = options
    ? offer(el("select"), options, now[0])
    : el("input", { required: !is_list, autocomplete: "off", inputMode: is_count ? "numeric" : "text", value: now.join(", ") });
  if (!options) control.onfocus = () => control.select();
  return { node: field(label, control), read: () => [control.value].filter(Boolean) };
}

function whenItActs() {
  const waiting = view.fight?.waiting;
  // Among several fights, it depends on whom the line names.
  if (view.open_fights.some(({ number }) => number !== view.fight.number)) return el("p.muted", {}, say("goes-to-own-fight"));
  const key = view.between_fights ? "goes-between" : (waiting?.is_question || waiting?.die) && "waits-for-turn-end";
  return key && el("p.muted", {}, say(key));
}

async function askForOrder(order, title) {
  const form = await askForDialog("order-form", { order });
  if (form === null) return;
  if (form.held && !form.reason) return askForHandOver(order, title, form);
  const parts = form.parts.map((part) => picker({ ...part, label: capitalised(part.label) }));
  const options = form.aim === "optional" ? [["", say("no-target")], ...form.targets] : form.targets;
  const label = say(order === "join" ? "beside" : "target");
  const targets = form.aim === "none" ? null : picker({ label, options, is_list: form.aim === "many" });
  openDialog({
    title,
    body: form.reason ? el("p", {}, form.reason) : [parts.map(({ node }) => node), targets?.node, whenItActs()],
    action: !form.reason && say("apply"),
    submit: () => change("order", { order, values: parts.flatMap(({ read }) => read()), targets: targets?.read() ?? [] }).then(showResult),
  });
}

/** The giver comes first, since the things on offer are theirs. */
function askForHandOver(order, title, { parts, targets, held }) {
  const [giver, thing, receiver] = [offer(el("select"), parts[1].options), el("select"), el("select")];
  giver.onchange = () => {
    offer(thing, held[giver.selectedIndex]);
    offer(receiver, targets.filter(([name]) => name !== giver.value), receiver.value);
  };
  giver.onchange();
  openDialog({
    title,
    body: [field(say("giver"), giver), field(capitalised(parts[0].label), thing), field(say("receiver"), receiver), whenItActs()],
    action: say("apply"),
    submit: () => change("order", { order, values: [thing.value, giver.value], targets: [receiver.value] }).then(showResult),
  });
}

export async function askForOverride() {
  const form = await askForDialog("override-form");
  if (form === null) return;
  if (form.owners.length === 0) throw new Error(say("too-few-fighters"));
  const owners = form.owners.map(({ name, shown }) => [name, shown || say("the-fight")]);
  const fighter = offer(el("select"), owners, view.fight?.waiting?.fighter ?? owners[0][0]);
  const [trait, slot, reason] = [el("select"), el("div.fields"), el("input", { autocomplete: "off" })];
  const traits = () => (fighter.value ? form.traits : form.fight_traits);
  let value;
  trait.onchange = () => {
    const now = form.owners[fighter.selectedIndex].now[trait.selectedIndex];
    value = picker({ ...traits()[trait.selectedIndex], label: say("new-value") }, now);
    fill(slot, value.node);
  };
  // A count is the trait that a master most often changes.
  const likeliest = () => trait.value || traits().find(({ is_count }) => is_count)?.name;
  fighter.onchange = () => offer(trait, traits().map(({ name, label }) => [name, label]), likeliest()).onchange();
  fighter.onchange();
  openDialog({
    title: say("override"),
    body: [field(say("fighter"), fighter), field(say("trait"), trait), slot, field(say("reason"), reason), whenItActs()],
    action: say("apply"),
    submit: () => change("override", { fighter: fighter.value, trait: trait.value, values: value.read(), reason: reason.value }).then(showResult),
  });
}
