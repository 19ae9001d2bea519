// The Weigh pane. Each result is long work, and belongs to one version of one file and to what its controls say.

import { barChart, beforeAndAfter, heatMap, histogram, notes, playChart, stackedChart, toneOf } from "./charts.js";
import { byId, el, fill, keptInTab, offer, say } from "./dom.js";
import { choose as chooseFight, chosenFight } from "./fight.js";
import { showThrough } from "./mistakes.js";
import { askingForLatest, go, state, watch } from "./state.js";
import * as pickers from "./weigh-pickers.js";
import { Work } from "./work.js";

const [askForOutline, askForOffer] = [1, 2].map(() => askingForLatest(["file", "lang", "tab"]));

let panels;
let outline = null;
let offered = null;
/** What the controls say. The tab remembers it for each file. */
let chosen = {};

const keyOf = (what) => `weighing ${what} ${state.folder} ${state.file} ${chosenFight()}`;

/** Takes a change, or a function that gives one. A result that the controls no longer ask for is dropped. */
function note(change) {
  chosen = { ...chosen, ...(typeof change === "function" ? change(chosen) : change) };
  keptInTab.set(keyOf("chosen"), chosen);
  resume();
}

/** For a choice that other controls hang on. */
function choose(change) {
  const { name } = document.activeElement;
  note(change);
  drawControls();
  if (name) byId("weigh").querySelector(`[name="${CSS.escape(name)}"]`)?.focus();
}

/** One question, with its controls and its answer. The tab remembers what was asked, and asks again after a reload. */
class Panel {
  constructor(name, present) {
    const form = byId(name).querySelector("form");
    Object.assign(this, { name, form, starter: form.querySelector("button") });
    this.work = new Work(byId(name).querySelector(".work"), name, present, (news) => this.#ended(news));
    form.onsubmit = (event) => {
      event.preventDefault();
      if (!this.work.isFull) this.#start();
    };
  }

  get #controls() {
    return pickers[this.name](offered, chosen, { choose, note });
  }

  get #fields() {
    const { fields } = this.#controls;
    return fields && { version: outline.version, ...(this.name !== "balance" && { fight: chosenFight() }), ...fields };
  }

  drawControls() {
    fill(this.form.querySelector(".controls"), this.#controls.nodes);
  }

  /** Goes on with the work for the file and the controls as they stand. If there is none, it starts some if `wanted`. */
  resume(wanted) {
    const fields = this.#fields;
    if (!this.work.isFor(fields)) {
      this.work.clear();
      if (fields && (wanted || keptInTab.get(keyOf(this.name)) === JSON.stringify(fields))) this.#start();
    }
    this.work.draw();
    this.starter.disabled = !fields;
    this.#offerStart();
  }

  #offerStart() {
    this.starter.parentNode.hidden = this.work.isFull;
  }

  #start() {
    keptInTab.set(keyOf(this.name), JSON.stringify(this.#fields));
    this.work.start(this.#fields);
    this.#offerStart();
  }

  #ended(news) {
    this.#offerStart();
    if (news.error?.code === "stale" && state.tab === "weigh") go();
    if (news.state !== "cancelled") return;
    keptInTab.set(keyOf(this.name), null);
    this.starter.focus();
  }
}

const PRESENT = {
  odds({ outcomes, notes: texts }) {
    const bars = outcomes.map(({ name, p, shown, precision, result }, index) => ({ label: name, share: p, shown, note: precision, tone: toneOf(result, index) }));
    return [barChart(bars), notes("p.muted", texts)];
  },
  plays: ({ heading, plays, notes: texts }) => [heading && el("p", {}, heading), playChart(plays), notes("p.muted", texts)],
  measure: ({ mean, values, notes: texts }) => [mean && el("p.figure", {}, mean), histogram(values), notes("p.muted", texts)],
  vary: ({ outcomes, rows, notes: texts }) => [stackedChart(outcomes, rows), notes("p.muted", texts)],
  balance: ({ rows, bars, legend, findings, tuning }) => [
    tuning && [notes("p", [tuning.heading]), beforeAndAfter(tuning.rows), notes("p", tuning.notes), el("h3", {}, say("balance-as-it-is"))],
    rows ? heatMap(say("balance"), [say("fighter"), say("score")], rows) : barChart(bars),
    notes("p", findings),
    notes("p.muted", [legend.join(" ")]),
  ],
};

export function setUp() {
  panels = Object.entries(PRESENT).map(([name, present]) => new Panel(name, present));
  byId("weighed-fight").onchange = ({ target }) => {
    chooseFight(target.value);
    byId("weigh").setAttribute("aria-busy", true);
    go();
  };
  watch(["file"], () => panels.forEach((panel) => panel.work.clear()));
  // Until the outline has come, nobody knows whether the results are still the file's.
  watch(["file", "tab", "lang"], () => byId("weigh").setAttribute("aria-busy", true));
}

const looksBack = () => outline.verdict && outline.played_out;
const drawControls = () => panels.forEach((panel) => panel.drawControls());

/** The chances of a fight that is going on are worked out without being asked. */
function resume() {
  const about = offered.has_two_sides && chosen.best ? "odds-about-best" : "odds-about";
  fill(byId("odds-about"), say(!outline.has_fight ? "nothing-to-weigh" : looksBack() ? "odds-before" : about));
  for (const panel of panels) panel.resume(panel.name === "odds" && outline.has_fight && !looksBack());
}

export async function show() {
  const about = { fight: chosenFight() };
  const answers = await Promise.all([askForOutline("outline", about), askForOffer("weighable", about)]);
  if (answers.includes(null)) return;
  // Drawing the same controls again would take the focus.
  const isAsDrawn = !byId("weigh").hasAttribute("aria-busy") && answers[0].version === outline?.version;
  [outline, offered] = answers;
  const { has_fight, verdict, through } = outline;
  if (!isAsDrawn) {
    chosen = keptInTab.get(keyOf("chosen")) ?? {};
    drawControls();
  }
  showThrough(byId("weigh-through"), through);
  const fights = outline.fights.map(({ number, title, line_up }) => [String(number), `${number}. ${title ?? line_up}`]);
  offer(byId("weighed-fight"), fights, String(outline.fight)).parentNode.hidden = fights.length < 2;
  fill(byId("fight-over"), verdict && [el("b", {}, say("fight-over")), " ", verdict]).hidden = !verdict;
  for (const node of [byId("odds").querySelector("form"), byId("measure"), byId("vary")]) node.hidden = !has_fight;
  byId("plays").hidden = !has_fight || Boolean(verdict && !looksBack());
  resume();
  byId("weigh").removeAttribute("aria-busy");
}
