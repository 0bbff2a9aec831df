// Starts the page, and opens whatever the address names: a game, a round, an invite or a link code.

import { act, actOnce, tell, untilItWorks } from "./actions.js";
import "./buttons.js";
import { loadVariants } from "./choices.js";
import { closeDialogs } from "./dialogs.js";
import { $, onSubmit } from "./dom.js";
import { join, newGame } from "./joining.js";
import { knownGames, refreshGames } from "./lists.js";
import { followInbox, inbox } from "./live.js";
import "./news.js";
import { loadName, useLinkCode } from "./player.js";
import { openReview } from "./review.js";
import { refreshRounds } from "./rounds.js";
import { blocks } from "./safety.js";
import { refreshStanding } from "./standing.js";
import * as table from "./table.js";
import { refusal } from "./words.js";

async function route() {
  const address = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (address.round) return openRound(...address.round.split("/"));
  try {
    if (address.invite) return await join(address.invite, { replace: true });
    if (address.link && (await useLinkCode(address.link))) return;
  } catch (error) {
    // After a failure of the server's, the address is kept so that it can be tried again.
    if (error.code !== "internal_error") await table.resume(table.game?.id);
    throw error;
  }
  // A game in the list opens at once, even while the server is away.
  const known = knownGames().get(address.game);
  if (known) table.open(known, { replace: true });
  await table.resume(address.game ?? table.game?.id);
  if ("deleted" in address) tell("You have been deleted. This is a new guest, with no history.");
}

/** A finished round opens over whichever game is on the table. */
async function openRound(gameId, number) {
  const address = location.hash;
  const leave = () => history.replaceState(null, "", `#game=${table.game.id}`);
  if (!table.game) {
    await table.resume();
    history.replaceState(null, "", address);
  }
  try {
    const dialog = await openReview(gameId, number);
    if (location.hash !== address) dialog.close(); // The player has gone elsewhere meanwhile.
    dialog.addEventListener("close", () => {
      if (location.hash === address) leave();
    });
  } catch (error) {
    if (error.code !== "not_found") throw error;
    leave();
    tell("That round is not one of yours, or is no longer kept.");
  }
}

let isRefreshing = false;
let isStale = false;

/** Reads the lists and the score again. Only one reading is under way, so none overtakes a newer. */
async function refresh() {
  isStale = true;
  if (isRefreshing) return;
  isRefreshing = true;
  try {
    while (isStale) {
      isStale = false;
      await Promise.all([refreshGames, refreshRounds, refreshStanding].map(untilItWorks));
    }
  } catch (error) {
    tell(refusal(error));
  }
  isRefreshing = false;
}

/** Another tab or device may have played meanwhile. If this fails, the next press catches up. */
function catchUp() {
  if (document.hidden || !table.game) return;
  Promise.all([table.catchUp(), refresh()]).catch(() => {});
}

onSubmit($("#choices"), () => actOnce("new game", newGame));
onSubmit($("#join"), ({ code }) =>
  actOnce("join", async () => {
    await join(code.value);
    code.value = "";
  }),
);
addEventListener("hashchange", () => {
  closeDialogs();
  act(route);
});
addEventListener("focus", catchUp);
document.addEventListener("visibilitychange", catchUp);
blocks.addEventListener("change", catchUp);
table.events.addEventListener("outdated", refresh);
inbox.addEventListener("answer", ({ detail }) => {
  if (detail.isNews) refresh();
});

act(async () => {
  await untilItWorks(loadVariants);
  try {
    await untilItWorks(route);
  } finally {
    followInbox();
    untilItWorks(loadName);
  }
});
