// A box that shows one long job: its progress, with a way to cancel it, and then its result or what went wrong.

import { button, el, fill, say, withCode } from "./dom.js";
import { mistakeItems } from "./mistakes.js";
import { state } from "./state.js";
import { startJob } from "./transport.js";

/** `#run` is the job on show, so what an older one learns is dropped. `onEnd` is told its last news. */
export class Work {
  #run = null;

  constructor(box, question, present, onEnd) {
    Object.assign(this, { box, question, present, onEnd });
  }

  /** Whether it is at work on these very fields, or has an end for them that asking again would not change. */
  isFor(fields) {
    return this.#run?.asked === JSON.stringify(fields) && !["refused", "failed"].includes(this.#run.news?.state);
  }

  /** Whether a job is running, or its result is on show. */
  get isFull() {
    return this.#run !== null && (!this.#run.news || this.#run.news.state === "done");
  }

  start(fields) {
    this.clear();
    const run = (this.#run = { asked: JSON.stringify(fields), bar: el("progress") });
    const onProgress = ({ done, total }) => Object.assign(run.bar, { max: total, value: done });
    run.job = startJob(this.question, { lang: state.lang, file: state.file, ...fields }, onProgress);
    this.draw();
    run.job.result.catch((error) => ({ state: "refused", error })).then((news) => this.#end(run, news));
  }

  clear() {
    if (this.#run && !this.#run.news) this.#run.job.cancel();
    this.#run = null;
    fill(this.box);
  }

  draw() {
    const run = this.#run;
    // Drawing the same again would lose the place in a wide table.
    if (!run || (run.drawn?.lang === state.lang && run.drawn.news === run.news)) return;
    run.drawn = { lang: state.lang, news: run.news };
    fill(this.box, run.news ? this.#ended(run.news) : this.#working(run));
  }

  #end(run, news) {
    if (run !== this.#run || run.news) return;
    run.news = news;
    this.draw();
    this.onEnd(news);
  }

  #working(run) {
    const cancel = () => {
      run.job.cancel();
      this.#end(run, { state: "cancelled" });
    };
    run.bar.setAttribute("aria-label", say("working"));
    return el("div.bar", {}, el("span", { role: "status" }, say("working")), run.bar, button("button", say("cancel"), cancel));
  }

  #ended(news) {
    const { result, diagnostics } = news.error ?? news.translations?.[state.lang] ?? news;
    if (diagnostics?.length) return el("ul.mistakes", {}, mistakeItems(diagnostics));
    if (news.state === "done") return this.present(result);
    if (news.state === "cancelled") return el("p.muted", { role: "status" }, say("cancelled"));
    return el("div.alert", { role: "alert" }, withCode(news.error?.message ?? say("failed", news)));
  }
}
