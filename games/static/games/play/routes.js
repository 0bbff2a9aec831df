// Opens whatever the address names: a game, a round, an invite or a link code.

import { act, inform, untilItWorks } from "./actions.js";
import { farewellFor, useLinkCode } from "./devices.js";
import * as dialogs from "./dialogs.js";
import { join } from "./joining.js";
import { openReview } from "./review.js";
import * as table from "./table.js";

export function start() {
  addEventListener("hashchange", () => {
    dialogs.closeAll();
    act(route);
  });
  return untilItWorks(route);
}

async function route() {
  const address = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (address.round) return openRound(...address.round.split("/"));
  try {
    if (address.invite) await join(address.invite, { replace: true });
    else if (address.link) await useLinkCode(address.link);
  } catch (error) {
    // After a failure of the server's, the address is kept so that it can be tried again.
    if (error.code !== "internal_error") await table.resume();
    throw error;
  }
  if (!address.invite) await table.resume(address.game);
  if (address.left) inform(farewellFor(address.left));
}

/** A finished round opens over the table's game, as the next step in the history. */
async function openRound(gameId, number) {
  const address = location.hash;
  if (table.gameId === undefined) await resumeBehind(address);
  // This outlives a reload, and tells `resumeBehind` that the game has its step already.
  history.replaceState({ followsGame: true }, "", address);
  try {
    const dialog = await openReview(gameId, number);
    if (location.hash !== address) dialog.close(); // The player has gone elsewhere meanwhile.
    dialog.addEventListener("close", () => leave(address));
  } catch (error) {
    // Or the address would stay, and a second press of the same link would do nothing.
    await leave(address);
    throw error.code === "not_found" ? new Error("That round is not one of yours, or is no longer kept.") : error;
  }
}

/** For a page that was loaded at a round's address: opens the last game, one step back in the history. */
async function resumeBehind(address) {
  const followsGame = history.state?.followsGame;
  await table.resume(); // This replaces the address with the game's.
  if (!followsGame) history.pushState(null, "", address);
}

/** Steps back, since replacing the address would leave two steps for the same game. */
async function leave(address) {
  if (location.hash !== address) return;
  history.back();
  await new Promise((resume) => addEventListener("hashchange", resume, { once: true }));
}
