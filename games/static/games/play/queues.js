// Who is waiting for a stranger, and for what. Nothing announces that, so the page asks while it shows.

import { actOnce, inform, refresher } from "./actions.js";
import { call } from "./api.js";
import { $, element, fill, onPress } from "./dom.js";
import { isSearch } from "./facts.js";
import { findStranger } from "./joining.js";
import * as table from "./table.js";
import * as words from "./words.js";

const ASK_EVERY_MS = 4000;

/** Keeps the list in the dialog for a new game true, until that closes. */
export function showQueues(dialog) {
  const refresh = refresher(async () => {
    if (document.hidden) return;
    const { results } = await call("GET", "/searches");
    fill($("#queues", dialog), results.map(row));
  });
  const timer = setInterval(refresh, ASK_EVERY_MS);
  dialog.addEventListener("close", () => clearInterval(timer));
  refresh();
}

function row(queue) {
  const { variant, turn_seconds } = queue;
  const terms = element("span", {}, words.terms(variant, turn_seconds), element("small", {}, words.playersWaiting(queue)));
  const button = element("button", {}, "Play");
  button.setAttribute("aria-label", `Play ${words.terms(variant, turn_seconds)}`);
  button.dataset.key = `${variant} ${turn_seconds}`;
  async function join() {
    await findStranger(variant, turn_seconds);
    if (table.game() && isSearch(table.game())) inform("They have just gone, so you are the one who is waiting now.");
  }
  onPress(button, () => actOnce("new game", join));
  return element("li", {}, terms, button);
}
