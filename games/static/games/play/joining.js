// The ways into a game: a new one, a friend's invite, or a stranger.

import { tell } from "./actions.js";
import { call, createGame } from "./api.js";
import { chosen } from "./choices.js";
import { rememberInvite, whyNoInvite } from "./codes.js";
import * as table from "./table.js";

export async function newGame() {
  const choices = chosen();
  if (choices.mode === "stranger") return findStranger(choices.variant);
  const isOpen = await table.openWhenReady(createGame(choices));
  if (isOpen && table.game.remote) rememberInvite(table.game.remote.invite);
}

export async function findStranger(variant) {
  const game = await call("POST", "/games/match", { body: { variant } });
  // A stranger's clock is short, so their game opens whatever else has been opened meanwhile.
  table.open(game);
  if (game.variant !== variant) tell("You can play one stranger at a time, so here is that game.");
}

export async function join(invite, how) {
  try {
    await table.openWhenReady(call("POST", "/games/join", { body: { invite } }), how);
  } catch (error) {
    if (["not_found", "invalid_request"].includes(error.code)) throw new Error(whyNoInvite(invite));
    if (!error.game) throw error;
    // For its host, the link is simply the way back to the game.
    table.open(error.game, how);
    if (error.game.status === "waiting") tell("This is your own invite. Send it to a friend.");
  }
}
