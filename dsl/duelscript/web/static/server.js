// Talks to the server, and holds the little that every pane shares.

import { language, say } from "./dom.js";

/** `file` is the chosen file, and `folder` tells this folder's drafts from another's. `go` is set by main.js. */
export const page = { file: null, files: [], folder: "", keywords: [], go: null };

/** A request that failed. `code` says why, and `diagnostics` has the mistakes if the files are at fault. */
export class Refusal extends Error {
  constructor({ code, message, diagnostics = [] }) {
    super(message);
    this.code = code;
    this.diagnostics = diagnostics;
  }
}

export async function ask(what, details = {}, options = {}) {
  const body = JSON.stringify({ lang: language(), file: page.file, ...details });
  let response;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(`/api/${what}`, { method: "POST", headers, body, ...options });
  } catch {
    throw new Refusal({ code: "offline", message: say("offline") });
  }
  if (response.status === 413) throw new Refusal({ code: "too-large", message: say("too-large") });
  if (!response.headers.get("Content-Type")?.startsWith("application/json")) {
    throw new Refusal({ code: "forbidden", message: await response.text() });
  }
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

/** An `ask` for answers that replace one another. One that a later question has overtaken is null. */
export function askingForLatest() {
  let asked = 0;
  return async (what, details) => {
    const [turn, file] = [++asked, page.file];
    const wanted = () => turn === asked && file === page.file;
    try {
      const answer = await ask(what, details);
      return wanted() ? answer : null;
    } catch (error) {
      if (wanted()) throw error;
      return null;
    }
  };
}
