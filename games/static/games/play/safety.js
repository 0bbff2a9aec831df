// The dialog that blocks, unblocks and reports a player, and the button that goes beside every name.

import { actOnce } from "./actions.js";
import { call } from "./api.js";
import * as blocks from "./blocks.js";
import * as dialogs from "./dialogs.js";
import { $, element, onPress, onSubmit, say } from "./dom.js";
import * as words from "./words.js";

/** Gives an empty string where there is no player, as against the computer. A report names the game, if one is given. */
export function safetyButton(player, gameId) {
  if (!player) return "";
  const button = element("button", { className: "quiet flag" });
  const label = blocks.has(player) ? "Unblock or report this player" : `Block or report ${words.playerName(player)}`;
  button.setAttribute("aria-label", label);
  // Two guests look alike, and `fill` must not keep one's button for the other.
  button.dataset.key = `${player.id} ${gameId}`;
  onPress(button, () => {
    const list = button.closest("ul");
    openBlockOrReport(player, gameId).addEventListener("close", () => {
      // A block redraws or removes the button's row, and the focus would then be lost.
      if (!button.isConnected) list?.querySelector("a, button")?.focus({ preventScroll: true });
    });
  });
  return button;
}

/** Runs an action of a dialog, and says in that dialog how it went. */
function actIn(dialog, action) {
  actOnce("safety", async () => {
    try {
      say($(".outcome", dialog), await action());
    } catch (error) {
      say($(".outcome", dialog), words.refusal(error));
    }
  });
}

export function openBlockOrReport(player, gameId) {
  const dialog = dialogs.open("safety-template", "block-or-report");
  const button = $(".block", dialog);
  $("bdi", dialog).textContent = words.playerName(player);
  const drawButton = () => say(button, blocks.has(player) ? "Unblock" : "Block");

  async function toggleBlock() {
    if (blocks.has(player)) await blocks.unblock(player);
    else await blocks.block(player);
    drawButton();
    return blocks.has(player) ? "Blocked. You will not be paired again, and their name is hidden." : "Unblocked.";
  }
  async function report({ reason, note }) {
    const body = { player_id: player.id, reason: reason.value, note: note.value };
    await call("POST", "/reports", { body: { ...body, game_id: gameId } }).catch((error) => {
      // The game may have been deleted while the player was writing.
      if (error.errors?.[0]?.code !== "not_shared") throw error;
      return call("POST", "/reports", { body });
    });
    return "Reported. A moderator will look at it.";
  }
  drawButton();
  onPress(button, () => actIn(dialog, toggleBlock));
  onSubmit($("form", dialog), (fields) => actIn(dialog, () => report(fields)));
  return dialog;
}
