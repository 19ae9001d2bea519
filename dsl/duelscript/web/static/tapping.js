// The Referee pane's buttons act one at a time, and show a refusal beside the moves.

import { byId, warn } from "./dom.js";
import { once } from "./state.js";

// One guard for them all: the second click of a double click may land on a button that the first has just brought.
const guarded = once(async (event, act) => {
  try {
    await act(event);
  } catch (error) {
    warn(byId("refused"), error.message);
  }
});

/** A click handler for `act`. */
export const onTap = (act) => (event) => guarded(event, act);

/** After a change: the result in the log, and below it whoever is next. */
export function showResult() {
  if (byId("referee").hidden) return;
  const isCovered = byId("turn").getBoundingClientRect().top < byId("journal").getBoundingClientRect().bottom;
  const isFarDown = byId("moves").getBoundingClientRect().top > innerHeight * 0.7;
  if (isCovered || isFarDown) byId("journal-top").scrollIntoView();
  if (!byId("give-dice").hidden) byId("dice").focus({ preventScroll: true });
  else if (!document.activeElement.matches("button:enabled")) byId("prompt").focus({ preventScroll: true });
}
