// The page's one dialog: a small form that stays open, with the reason, if what it asks for is refused.

import { button, byId, el, fill, say, warn } from "./dom.js";

/** `submit` does the work. The dialog closes when that succeeds, unless it `stays`. */
export function openDialog({ title, body, action, submit, stays = false }) {
  const dialog = byId("dialog");
  const alert = el("div.alert", { role: "alert", hidden: true });
  const confirm = action && el("button.primary", {}, action);
  const close = button("button", say(action && !stays ? "cancel" : "close"), () => dialog.close());
  let busy = false;

  async function onsubmit(event) {
    event.preventDefault();
    if (busy || !submit) return;
    busy = true;
    try {
      await submit();
      // By now the dialog may hold another form.
      if (!stays && heading.isConnected) dialog.close();
    } catch (error) {
      warn(alert, error.message);
    } finally {
      busy = false;
    }
  }

  const heading = el("h2", { id: "dialog-title" }, title);
  fill(dialog, el("form", { onsubmit }, heading, body, alert, el("div.bar.ends", {}, close, confirm)));
  if (!dialog.open) dialog.showModal();
}
