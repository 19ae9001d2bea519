// The Weigh pane. The server does the work as a job; this asks how it is going, and can cancel it.

import { drawBalance, drawOdds, loadCharts } from "./charts.js";
import { button, byId, el, fill, language, say } from "./dom.js";
import { mistakeItems } from "./mistakes.js";
import { ask, askingForLatest, page } from "./server.js";

const PAUSE_BETWEEN_QUESTIONS = 250;
const askLatest = askingForLatest();

/** One panel. `run` stands for the work on show, so that what an older one learns is dropped. */
class Panel {
  #run = null;

  constructor(name, present) {
    Object.assign(this, { name, present, box: byId(name).querySelector(".work"), starter: byId(name).querySelector("button") });
    this.starter.onclick = () => this.start();
    addEventListener("pagehide", () => this.#run?.job && ask("cancel", { job: this.#run.job }, { keepalive: true }));
  }

  async start() {
    this.clear();
    const run = (this.#run = {});
    const bar = el("progress", { "aria-label": say("working") });
    const cancel = button("button", say("cancel"), () => {
      this.clear();
      fill(this.box, el("p.muted", { role: "status" }, say("cancelled")));
      this.starter.focus();
    });
    fill(this.box, el("div.bar", {}, el("span", { role: "status" }, say("working")), bar, cancel));
    try {
      const [news] = await Promise.all([this.#follow(run, bar), loadCharts()]);
      if (run === this.#run) await this.#finish(news);
    } catch (error) {
      if (run === this.#run) fill(this.box, el("div.alert", { role: "alert" }, error.message));
    }
  }

  clear() {
    this.#run = null;
    for (const chart of this.box.querySelectorAll(".js-plotly-plot")) Plotly.purge(chart);
    fill(this.box);
  }

  async #follow(run, bar) {
    const { job } = await ask(this.name);
    run.job = job;
    while (run === this.#run) {
      const news = await ask("job", { job });
      if (news.state !== "running") return news;
      if (news.total > 0) Object.assign(bar, { max: news.total, value: news.done });
      await new Promise((resolve) => setTimeout(resolve, PAUSE_BETWEEN_QUESTIONS));
    }
    return ask("cancel", { job });
  }

  async #finish({ state, cause, result, diagnostics }) {
    if (state !== "done") throw new Error(state === "failed" ? say("failed", { cause }) : say("cancelled"));
    if (diagnostics) fill(this.box, el("ul.mistakes", { role: "alert" }, mistakeItems(diagnostics)));
    else await this.present(this.box, result);
  }
}

const notes = (selector, texts) => el("div", {}, texts.map((text) => el(selector, {}, text)));
const row = ([head, ...cells]) => el("tr", {}, el("th", { scope: "row" }, head), cells.map((cell) => el("td", {}, cell)));

/** The chart's figures, for a screen reader and for copying. */
function asTable(heads, rows) {
  const head = heads && el("tr", {}, heads.map((text) => el("th", { scope: "col" }, text)));
  const table = el("div.scrolls", { tabIndex: 0 }, el("table", {}, head, rows.map(row)));
  return el("details", {}, el("summary", {}, say("as-table")), table);
}

function presentOdds(box, { outcomes, notes: texts }) {
  const chart = el("div", { role: "img", "aria-label": outcomes.map(({ name, shown }) => `${name}: ${shown}`).join("; ") });
  const rows = outcomes.map(({ name, shown, precision }) => [name, shown, precision]);
  fill(box, chart, notes("p.muted", texts), asTable(null, rows));
  return drawOdds(chart, outcomes);
}

function presentBalance(box, result) {
  const { names, totals, marks, legend, findings } = result;
  const chart = el("div", { role: "img", "aria-label": say("balance") });
  const table = asTable([say("fighter"), say("score"), ...names], names.map((name, at) => [name, totals[at], ...marks[at]]));
  fill(box, el("div.scrolls", {}, chart), el("p.muted", {}, legend.join(" ")), notes("p", findings), table);
  return drawBalance(chart, result);
}

let panels;
let weighed;

export function setUp() {
  panels = { odds: new Panel("odds", presentOdds), balance: new Panel("balance", presentBalance) };
}

/** Results stay while the files and the language do. The chances of a fight are worked out without being asked. */
export async function show() {
  for (const panel of Object.values(panels)) panel.starter.disabled = true;
  const outline = await askLatest("outline");
  if (outline === null) return;
  panels.balance.starter.disabled = false;
  const subject = [page.file, language(), outline.version].join(" ");
  panels.odds.starter.disabled = !outline.has_fight;
  if (subject === weighed) return dispatchEvent(new Event("resize"));
  weighed = subject;
  for (const panel of Object.values(panels)) panel.clear();
  if (outline.has_fight) panels.odds.start();
  else fill(panels.odds.box, el("p", {}, say("nothing-to-weigh")));
}
