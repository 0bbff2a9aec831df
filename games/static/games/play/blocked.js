// The list of the players whom you block.

import { actOnce } from "./actions.js";
import * as blocks from "./blocks.js";
import { $, element, fill, onPress } from "./dom.js";
import { sceneChanged } from "./presses.js";
import { safetyButton } from "./safety.js";

export function start() {
  blocks.events.addEventListener("change", () => fill($("#blocks"), blocks.all().map(row)));
}

/** Here alone a blocked player has the name that you blocked, so that you can tell who is who. */
function row(player) {
  const name = player.name || "Guest";
  const button = element("button", {}, "Unblock");
  button.setAttribute("aria-label", `Unblock ${name}`);
  button.dataset.key = `unblock ${player.id}`;
  onPress(button, () => actOnce("safety", () => unblock(player)));
  return element("li", {}, element("span", {}, element("bdi", {}, name)), button, safetyButton(player));
}

async function unblock(player) {
  await blocks.unblock(player);
  sceneChanged(); // The next player's Unblock slides under the pointer.
  $("#blocks-title").focus({ preventScroll: true });
}
