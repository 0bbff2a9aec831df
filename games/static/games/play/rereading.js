// Keeps true what the feed does not bring, such as a score that another device has reset or a new name.
// Whatever a view shows is read when the view opens, when the player returns, and every ten seconds.

import { refresher } from "./actions.js";
import * as blocks from "./blocks.js";
import * as devices from "./devices.js";
import { hasNewEnding } from "./facts.js";
import * as lists from "./lists.js";
import * as name from "./name.js";
import * as past from "./past.js";
import * as score from "./score.js";
import * as solved from "./solved.js";
import * as store from "./store.js";
import * as table from "./table.js";
import * as views from "./views.js";

const EVERY_MS = 10_000;

const refreshBlocks = refresher(blocks.load);

const READERS = {
  play: [refresher(table.catchUp), score.refresh, refreshRemoteTable],
  games: [lists.refresh, past.refreshRounds, past.refreshOpponents, past.refreshRatings, score.refresh, refreshBlocks],
  puzzle: [solved.sync],
  you: [name.refresh, devices.refresh, refreshBlocks],
};

/** Only a game against a person shows your name and your blocks. */
function refreshRemoteTable() {
  if (!table.game()?.remote) return;
  name.refresh();
  refreshBlocks();
}

function reread() {
  if (document.hidden) return;
  for (const read of READERS[views.current]) read();
}

export function start() {
  views.events.addEventListener("change", reread);
  addEventListener("focus", reread);
  document.addEventListener("visibilitychange", reread);
  setInterval(reread, EVERY_MS);

  // These are changes that the page does hear of, and so can show at once.
  table.events.addEventListener("open", refreshRemoteTable);
  blocks.events.addEventListener("change", reread);
  store.onChange(({ before, after }) => {
    const hasOpponentLeft = before?.remote?.opponent_player && !after?.remote.opponent_player;
    if (hasOpponentLeft || (after && hasNewEnding(before, after))) reread();
  });

  reread();
  refreshBlocks();
  if (!solved.isEmpty()) solved.sync(); // This device may hold days that never reached the service.
}
