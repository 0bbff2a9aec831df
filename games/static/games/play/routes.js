// Shows whatever the address names: a view, a game, a dialog, an invite or a link code.

import { act, inform, untilItWorks } from "./actions.js";
import { openNewGame } from "./choices.js";
import * as dialogs from "./dialogs.js";
import { farewellFor, useLinkCode } from "./identity.js";
import { join } from "./joining.js";
import { openLeaderboard } from "./leaderboard.js";
import { openMap } from "./map.js";
import * as navigation from "./navigation.js";
import * as puzzle from "./puzzle.js";
import { openReview } from "./review.js";
import * as table from "./table.js";
import * as views from "./views.js";

/** These dialogs can be opened from their address alone. The others, such as a question, cannot. */
const OPENERS = new Map([
  ["new-game", openNewGame],
  ["leaderboard", openLeaderboard],
  ["map", openMap],
  ["round", openReview],
]);

const openerOf = (address) => OPENERS.get(navigation.nameOf(address));

export function start() {
  navigation.start(openerOf);
  navigation.events.addEventListener("arrive", ({ detail }) => arrive(detail));
  document.addEventListener("click", followLink);
  views.show(navigation.trail[0]);
  reopenDialogs();
  return untilItWorks(fillView);
}

function followLink(event) {
  const link = event.target.closest("a[href^='#']");
  const opensInNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!link || opensInNewTab) return;
  event.preventDefault();
  const address = link.hash.slice(1);
  if (openerOf(address)) act(() => openerOf(address)(address));
  else navigation.go(address);
}

/** Whatever the new trail shares with the one before stays as it is. */
function arrive(before) {
  const { trail } = navigation;
  const firstDifference = trail.findIndex((address, index) => address !== before[index]);
  const shared = firstDifference === -1 ? trail.length : firstDifference;
  dialogs.closeAllBut(Math.max(shared - 1, 0));
  if (shared === 0) {
    views.show(trail[0]);
    act(fillView);
  } else {
    table.showAddress(); // Another game may have been put on the table while a dialog was open.
  }
  reopenDialogs();
}

/** After a reload or Forward, the trail has dialogs that are not open. */
function reopenDialogs() {
  const closed = navigation.trail.slice(1 + dialogs.count());
  if (!closed.every(openerOf)) return void navigation.back();
  for (const address of closed) act(() => openerOf(address)(address));
}

async function fillView() {
  const address = Object.fromEntries(new URLSearchParams(navigation.trail[0]));
  if (views.current === "puzzle") puzzle.show(address.puzzle);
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
