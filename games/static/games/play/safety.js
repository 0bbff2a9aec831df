// Blocking and reporting other players, and the list of those whom you block.

import { actOnce } from "./actions.js";
import { call } from "./api.js";
import { openDialog } from "./dialogs.js";
import { $, element, onPress, onSubmit, say } from "./dom.js";
import * as words from "./words.js";

/** Raises "change" after a block or an unblock, which hides or shows a name in no new version. */
export const blocks = new EventTarget();

/** Runs an action of a dialog, and says in that dialog how it went, since it covers the page. */
function actIn(dialog, action) {
  actOnce("safety", async () => {
    try {
      say($(".outcome", dialog), await action());
    } catch (error) {
      say($(".outcome", dialog), words.refusal(error));
    }
  });
}

export function openBlockOrReport(player) {
  const dialog = openDialog("safety-template");
  $("bdi", dialog).textContent = player.name || "Guest";

  async function block() {
    await call("PUT", `/blocks/${player.id}`);
    blocks.dispatchEvent(new Event("change"));
    return "Blocked. You will not be paired again, and their name is hidden.";
  }
  async function report({ reason, note }) {
    await call("POST", "/reports", { body: { player_id: player.id, reason: reason.value, note: note.value } });
    return "Reported. A moderator will look at it.";
  }
  onPress($(".block", dialog), () => actIn(dialog, block));
  onSubmit($("form", dialog), (fields) => actIn(dialog, () => report(fields)));
}

async function allBlocks() {
  const all = [];
  let cursor = "";
  while (cursor !== null) {
    const page = await call("GET", `/blocks?limit=100&cursor=${cursor}`);
    all.push(...page.results);
    cursor = page.next_cursor;
  }
  return all;
}

async function openBlocks() {
  const blocked = await allBlocks();
  const dialog = openDialog("blocks-template");
  for (const { player } of blocked) {
    const name = player.name || "Guest";
    const button = element("button", { className: "quiet" }, "Unblock");
    button.setAttribute("aria-label", `Unblock ${name}`);
    const row = element("li", {}, element("bdi", {}, name), button);
    async function unblock() {
      await call("DELETE", `/blocks/${player.id}`);
      row.remove();
      $("[data-close]", dialog).focus();
      blocks.dispatchEvent(new Event("change"));
      return "Unblocked.";
    }
    onPress(button, () => actIn(dialog, unblock));
    $("ul", dialog).append(row);
  }
}

onPress($("#open-blocks"), () => actOnce("blocks", openBlocks));
