// What an empty folder shows: what this is, and games that start in one tap.

import { chooseFiles } from "./bring-in.js";
import { button, el, fill, say, warn } from "./dom.js";
import { askForNewFile } from "./new-file.js";
import { askingForLatest, ask, go, once } from "./state.js";

const askGames = askingForLatest(["lang"]);
let shown = null;

/** One element, with its own heading. It is kept, so that a redraw between a press and its release loses no tap. */
export function firstVisit() {
  if (shown?.lang !== document.documentElement.lang) shown = made();
  return shown;
}

function made() {
  const alert = el("div.alert", { role: "alert", hidden: true });
  const games = el("div.games-to-try", {}, el("p.muted", { role: "status" }, say("files-busy")));

  const start = once(async (event, system) => {
    const tapped = event.currentTarget;
    warn(alert, null);
    tapped.setAttribute("aria-busy", true);
    try {
      const { file } = await ask("try-game", { system });
      await go({ tab: "referee", file });
    } catch (error) {
      warn(alert, error.message);
    } finally {
      tapped.removeAttribute("aria-busy");
    }
  });

  async function list() {
    warn(alert, null);
    try {
      const answer = await askGames("games-to-try");
      if (answer) fill(games, answer.games.map((game) => card(game, start)));
    } catch (error) {
      warn(alert, error.message);
      fill(games, button("button", say("files-retry"), list));
    }
  }

  list();
  return el(
    "div.first-visit",
    { lang: document.documentElement.lang },
    el("h2", {}, say("welcome-title")),
    el("p", {}, say("welcome-about")),
    el("h3", {}, say("welcome-try")),
    games,
    alert,
    el("h3", {}, say("welcome-own")),
    el("div.bar", {}, button("button", say("files-open"), chooseFiles), button("button", say("new-file"), askForNewFile)),
  );
}

function card({ system, title, about }, start) {
  return button("button.game-to-try", [el("b", {}, title), el("span", {}, about)], (event) => start(event, system), { value: system });
}
