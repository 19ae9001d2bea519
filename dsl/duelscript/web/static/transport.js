// Carries questions to `duelscript serve`. The page that needs no server is built with another file in this one's place.

import { keptInTab, say } from "./dom.js";
import { Refusal } from "./refusal.js";

const PAUSE_BETWEEN_QUESTIONS = 250;
const PAUSE_AFTER_SILENCE = 1000;
const MOST_SILENCES = 60;

/** Whether Python runs in the browser itself. */
export const offline = false;

/** Where Python does run in the browser, this makes a copy of the page that opens with the given files. */
export const copyWith = null;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Gives the answer, or throws a `Refusal`. */
export async function send(question, fields) {
  let response, text;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(`api/${question}`, { method: "POST", headers, body: JSON.stringify(fields) });
    text = await response.text();
  } catch {
    throw new Refusal({ code: "offline", message: say("offline") });
  }
  if (response.status === 413) throw new Refusal({ code: "too-large", message: say("too-large") });
  if (!response.headers.get("Content-Type")?.startsWith("application/json")) {
    throw new Refusal({ code: "forbidden", message: text });
  }
  if (!response.ok) throw new Refusal(JSON.parse(text));
  return JSON.parse(text);
}

/**
 * Long work. `onProgress` is given `{done, total}`, and `result` the last news, whose `state` is "done", "failed" or
 * "cancelled". After a reload, the same question with the same fields joins the job that the tab had started.
 */
export function startJob(question, fields, onProgress) {
  const key = `job ${question} ${JSON.stringify({ ...fields, lang: null })}`;
  let cancelled = false;

  async function follow(job) {
    let silences = 0;
    while (!cancelled) {
      try {
        const news = await send("job", { job, lang: fields.lang });
        if (news.state !== "running") return news;
        silences = 0;
        if (news.total > 0 && !cancelled) onProgress(news);
      } catch (error) {
        if (error.code !== "offline" || ++silences > MOST_SILENCES) throw error;
      }
      await pause(silences ? PAUSE_AFTER_SILENCE : PAUSE_BETWEEN_QUESTIONS);
    }
    // If this is lost, the server ends the job itself once nobody asks after it.
    await send("cancel", { job }).catch(() => {});
    return { state: "cancelled" };
  }

  async function run() {
    const earlier = keptInTab.get(key);
    const joined = earlier && (await follow(earlier).catch(() => null));
    if (joined && (cancelled || joined.state === "done")) return joined;
    const { job } = await send(question, fields);
    if (!cancelled) keptInTab.set(key, job);
    return follow(job);
  }

  function cancel() {
    cancelled = true;
    keptInTab.set(key, null);
  }

  return { result: run(), cancel };
}
