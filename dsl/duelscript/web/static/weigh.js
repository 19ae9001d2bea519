// The Weigh pane. Each result is long work, and belongs to one version of one file.

import { barChart, heatMap } from "./charts.js";
import { button, byId, el, fill, keptInTab, say, withCode } from "./dom.js";
import { mistakeItems, showThrough } from "./mistakes.js";
import { askingForLatest, go, once, state, watch } from "./state.js";
import { startJob } from "./transport.js";

const SIDE_TONES = ["accent", "teal", "caution"];
const askLatest = askingForLatest(["file", "lang", "tab"]);

let panels;
let outline = null;

/** One panel. `#run` is the work that it shows, so what an older one learns is dropped. */
class Panel {
  #run = null;

  constructor(name, present) {
    Object.assign(this, { name, present, box: byId(name).querySelector(".work"), starter: byId(name).querySelector("button") });
    this.starter.onclick = once(() => this.start());
  }

  /** The tab remembers what was asked for, and asks for it again after a reload. */
  get #key() {
    return `weighing ${this.name} ${state.folder} ${state.file}`;
  }

  /** Goes on with the work for the file as it stands. If there is none, it starts some only if that is `wanted`. */
  resume(wanted) {
    if (this.#run?.version !== outline.version || this.#run.isBroken) {
      this.clear();
      if (wanted || keptInTab.get(this.#key) === outline.version) return void this.start();
    }
    this.draw();
  }

  start() {
    this.clear();
    const run = (this.#run = { version: outline.version, bar: el("progress") });
    keptInTab.set(this.#key, run.version);
    const onProgress = ({ done, total }) => Object.assign(run.bar, { max: total, value: done });
    run.job = startJob(this.name, { lang: state.lang, file: state.file, version: run.version }, onProgress);
    this.draw();
    run.job.result
      .catch((error) => ({ state: "refused", error }))
      .then((news) => {
        Object.assign(run, { news, isBroken: ["refused", "failed"].includes(news.state) });
        if (run !== this.#run) return;
        this.draw();
        if (news.error?.code === "stale" && state.tab === "weigh") go();
      });
  }

  clear() {
    if (this.#run && !this.#run.news) this.#run.job.cancel();
    this.#run = null;
    fill(this.box);
  }

  #cancel() {
    const { version } = this.#run;
    this.clear();
    keptInTab.set(this.#key, null);
    this.#run = { version, news: { state: "cancelled" } };
    this.draw();
    this.starter.focus();
  }

  draw() {
    const run = this.#run;
    this.starter.parentNode.hidden = run !== null && (!run.news || run.news.state === "done");
    // Drawing the same again would lose the place in a wide table.
    if (run && run.drawn?.lang === state.lang && run.drawn.news === run.news) return;
    if (run) run.drawn = { lang: state.lang, news: run.news };
    fill(this.box, run && (run.news ? this.#ended(run.news) : this.#working(run.bar)));
  }

  #working(bar) {
    bar.setAttribute("aria-label", say("working"));
    return el("div.bar", {}, el("span", { role: "status" }, say("working")), bar, button("button", say("cancel"), () => this.#cancel()));
  }

  #ended(news) {
    const { result, diagnostics } = news.error ?? news.translations?.[state.lang] ?? news;
    if (diagnostics?.length) return el("ul.mistakes", {}, mistakeItems(diagnostics));
    if (news.state === "done") return this.present(result);
    if (news.state === "cancelled") return el("p.muted", { role: "status" }, say("cancelled"));
    return el("div.alert", { role: "alert" }, withCode(news.error?.message ?? say("failed", news)));
  }
}

const notes = (selector, texts) => el("div.notes", {}, texts.map((text) => el(selector, {}, withCode(text))));

function presentOdds({ outcomes, notes: texts }) {
  const tone = (result, index) => (result === "won" ? SIDE_TONES[index % SIDE_TONES.length] : "edge");
  const bars = outcomes.map(({ name, p, shown, precision, result }, index) => ({ label: name, share: p, shown, note: precision, tone: tone(result, index) }));
  return [barChart(bars), notes("p.muted", texts)];
}

function presentBalance({ rows, legend, findings }) {
  return [heatMap(say("balance"), [say("fighter"), say("score")], rows), notes("p", findings), notes("p.muted", [legend.join(" ")])];
}

export function setUp() {
  panels = { odds: new Panel("odds", presentOdds), balance: new Panel("balance", presentBalance) };
  watch(["file"], () => Object.values(panels).forEach((panel) => panel.clear()));
  // Until the outline has come, nobody knows whether the results are still the file's.
  watch(["file", "tab", "lang"], () => byId("weigh").setAttribute("aria-busy", true));
}

/** The chances of a fight that is going on are worked out without being asked. */
export async function show() {
  const answer = await askLatest("outline");
  if (answer === null) return;
  outline = answer;
  const { has_fight, verdict, played_out, through } = outline;
  showThrough(byId("weigh-through"), through);
  fill(byId("fight-over"), verdict && [el("b", {}, say("fight-over")), " ", verdict]).hidden = !verdict;
  const looksBack = verdict && played_out;
  fill(byId("odds-about"), say(!has_fight ? "nothing-to-weigh" : looksBack ? "odds-before" : "odds-about"));
  panels.odds.resume(has_fight && !looksBack);
  panels.odds.starter.hidden = !has_fight;
  panels.balance.resume(false);
  byId("weigh").removeAttribute("aria-busy");
}
