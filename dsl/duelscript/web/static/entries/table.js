// The table of a form: rows with their totals, their effects and their chances.

import { button, el, say } from "../dom.js";
import { keptText, menu, numberBox, redrawn, remover } from "./controls.js";
import { newUse, rowEditor, usualEffect } from "./effects.js";

/** Where the answer of a check is shown for the part with that key. */
export const notesFor = (part) => el("div.notes", { "data-part": part, "aria-live": "polite" });

function totalsEditor(row, changed) {
  return redrawn("div.bar.totals", (again) =>
    row.totals.map((totals, index) => {
      const box = (end) => numberBox(totals[end], (value) => changed((row.totals[index][end] = value)), { lowest: totals[end] < 0 ? null : 0, "aria-label": say(`entry-total-${end}`), placeholder: "…" });
      const own = totals.parity ? el("b", {}, say(`entry-${totals.parity}`)) : [box("from"), "–", box("to")];
      const remove = () => again("input", row.totals.splice(index, 1), changed());
      return el("span.joined", {}, own, row.totals.length > 1 && remover(say("entry-totals"), remove));
    }));
}

/** `form.spread` holds until a total is typed: Python then shares the dice among the rows at each change. */
export function tableEditor(form, changed, schema) {
  const { rows } = form;
  const typedTotals = () => changed((form.spread = false));
  const newRow = () => ({ totals: [{ from: null, to: null }], effects: schema.effects.length > 0 ? [newUse(usualEffect(schema))] : [], text: null });
  return redrawn("div.stack.rows", (again) => {
    const redraw = (focus) => {
      changed();
      again(focus);
    };
    const actions = {
      above: (index) => rows.splice(index, 0, newRow()),
      range: (index) => rows[index].totals.push({ from: null, to: null }),
      odd: (index) => (rows[index].totals = [{ parity: "odd" }]),
      even: (index) => (rows[index].totals = [{ parity: "even" }]),
      remove: (index) => rows.splice(index, 1),
    };
    const shown = rows.map((row, index) => {
      const [part, title, isKept] = [`row ${index}`, say("entry-row", { number: index + 1 }), "kept" in row];
      const offered = (isKept ? ["above", "remove"] : ["remove", "above", "range", "odd", "even"]).map((key) => [key, say(`entry-row-${key}`)]);
      const more = menu("⋯", offered, (key) => {
        form.spread &&= key === "above" || key === "remove";
        redraw(null, actions[key](index));
      });
      more.ariaLabel = say("entry-row-actions", { number: index + 1 });
      return el("div.row", { role: "group", "aria-label": title, "data-row": part },
        el("div.head", {}, isKept ? el("b.totals", {}, title) : totalsEditor(row, typedTotals), el("b.chance"), more),
        el("span.track", {}, el("span.fill")),
        notesFor(part),
        isKept ? keptText(row, (now) => changed((rows[index] = now)), title) : rowEditor(row, changed, schema),
        el("p.sentence.muted", { "data-sentence": part }));
    });
    const add = button("button.add-row", say("entry-add-row"), () => redraw(".row:last-of-type .effect", rows.push(newRow())));
    const spread = rows.length > 1 && rows.every((row) => !("kept" in row)) && button("button", say("entry-spread"), () => changed((form.spread = true)));
    return [shown, el("p.bar", {}, add, spread)];
  });
}

/** Takes up the totals that Python has shared out. Only their boxes are drawn anew, so that a picker which is open stays so. */
export function showTotals(table, form, totals, changed) {
  for (const [index, row] of form.rows.entries()) {
    if (JSON.stringify(row.totals) === JSON.stringify(totals[index])) continue;
    row.totals = totals[index];
    table.querySelector(`[data-row="row ${index}"] .totals`).replaceWith(totalsEditor(row, () => changed((form.spread = false))));
  }
}
