// The ways into a game: a new one, a friend's invite, or a stranger.

import { inform } from "./actions.js";
import * as blocks from "./blocks.js";
import { rememberInvite, whyNoInvite } from "./codes.js";
import { isSearch } from "./facts.js";
import * as searches from "./searches.js";
import * as store from "./store.js";
import * as table from "./table.js";

const LIVE_SECONDS = 30;

export async function newGame(choices) {
  if (choices.mode === "stranger") return findStranger(choices.variant, LIVE_SECONDS);
  const isOpen = await table.openWhenReady(store.create(choices));
  const invite = table.game()?.remote?.invite;
  if (isOpen && invite) rememberInvite(invite);
}

export async function findStranger(variant, turnSeconds) {
  let game = await searches.find(variant, turnSeconds);
  if (isSearch(game) && game.variant !== variant) game = await replaceSearch(game, variant);
  // A stranger's clock is short, so their game opens whatever else has been opened meanwhile.
  table.open(game);
  if (game.variant !== variant) inform("You can play one stranger at a time with this clock, so here is that game.");
}

async function replaceSearch(search, variant) {
  try {
    await table.discard(search.id);
    return await searches.find(variant, search.remote.turn_seconds);
  } catch (error) {
    if (error.game) return error.game; // A stranger has just joined the old search.
    if (!table.game()) await table.openPrevious();
    throw error;
  }
}

export async function join(invite, how) {
  try {
    await table.openWhenReady(store.ask("POST", "/games/join", { body: { invite } }), how);
  } catch (error) {
    if (["not_found", "invalid_request"].includes(error.code)) {
      await blocks.load();
      throw new Error(whyNoInvite(invite, { blocksSomebody: blocks.all().length > 0 }));
    }
    if (!error.game) throw error;
    // For its host, the link is simply the way back to the game.
    table.open(error.game, how);
    if (error.game.status === "waiting") inform("This is your own invite. Send it to a friend.");
  }
}
