// Starts each part of the page. To read on, begin with store.js, feed.js and table.js.

import * as actions from "./actions.js";
import * as blocks from "./blocks.js";
import * as buttons from "./buttons.js";
import * as challenges from "./challenges.js";
import * as choices from "./choices.js";
import * as clocks from "./clocks.js";
import * as devices from "./devices.js";
import * as feed from "./feed.js";
import * as joining from "./joining.js";
import * as leaderboard from "./leaderboard.js";
import * as lists from "./lists.js";
import * as name from "./name.js";
import * as news from "./news.js";
import * as presses from "./presses.js";
import * as puzzle from "./puzzle.js";
import * as queues from "./queues.js";
import * as results from "./results.js";
import * as routes from "./routes.js";
import * as safety from "./safety.js";
import * as screen from "./screen.js";
import * as searches from "./searches.js";
import * as table from "./table.js";

const refreshBlocks = actions.refresher(blocks.load);
const refreshTable = actions.refresher(table.catchUp);

/** Reads what the feed does not bring, since another tab or device may have changed it. */
function catchUp() {
  lists.refresh();
  name.refresh();
  refreshBlocks();
}

function noteReturn() {
  if (document.hidden) return;
  catchUp();
  refreshTable();
}

/** A new name is no change in the feed, whether it is yours or your opponent's. */
function noteQuiet() {
  name.refresh();
  if (table.game()?.remote) refreshTable();
}

function startFollowing() {
  feed.events.addEventListener("quiet", noteQuiet);
  addEventListener("focus", noteReturn);
  document.addEventListener("visibilitychange", noteReturn);
  feed.start();
  searches.start();
  queues.start();
  results.start();
  catchUp();
}

const parts = [
  presses, actions, clocks, table, screen, news, lists, buttons, joining, challenges, name, devices, safety, leaderboard,
];
for (const part of parts) part.start();

actions.act(async () => {
  await actions.untilItWorks(choices.start);
  puzzle.start();
  try {
    // This comes before the rest, so that a link from another device signs up no spare guest.
    await routes.start();
  } finally {
    startFollowing();
  }
});
