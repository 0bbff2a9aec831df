// Starts each part of the page. To read on, begin with store.js, feed.js, routes.js and table.js.

import * as actions from "./actions.js";
import * as blocked from "./blocked.js";
import * as buttons from "./buttons.js";
import * as challenges from "./challenges.js";
import * as clocks from "./clocks.js";
import * as devices from "./devices.js";
import * as feed from "./feed.js";
import * as identity from "./identity.js";
import * as lists from "./lists.js";
import * as name from "./name.js";
import * as news from "./news.js";
import * as past from "./past.js";
import * as presses from "./presses.js";
import * as puzzle from "./puzzle.js";
import * as rereading from "./rereading.js";
import * as routes from "./routes.js";
import * as score from "./score.js";
import * as screen from "./screen.js";
import * as searches from "./searches.js";
import * as table from "./table.js";
import * as unread from "./unread.js";
import * as variants from "./variants.js";

// Listeners are called in the order of their starting, and `news` reads what `unread` has just noted.
unread.start();
news.start();
for (const part of [presses, actions, clocks, table, screen, lists, past, score, challenges, name, identity, devices, blocked]) {
  part.start();
}

actions.act(async () => {
  await actions.untilItWorks(variants.load);
  buttons.start();
  puzzle.start();
  await actions.untilItWorks(unread.learnOfRemovals);
  try {
    // This comes before the rest, so that a link from another device signs up no spare guest.
    await routes.start();
  } finally {
    feed.start();
    searches.start();
    rereading.start();
  }
});
