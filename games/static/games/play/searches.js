// Looking for a stranger, and renewing each search before it lapses.

import { serverNow, sleep } from "./api.js";
import { isPairing, isSearch } from "./facts.js";
import * as store from "./store.js";

const PLACE_KEPT_MS = 60_000; // This is the API's default.
const RENEW_BELOW_MS = 45_000;
const CHECK_EVERY_MS = 1000;

let checking = Promise.resolve();

export async function start() {
  while (true) {
    // After a failure, the next pass tries again.
    checking = renewSearches().catch(() => {});
    await checking;
    await sleep(CHECK_EVERY_MS);
  }
}

async function renewSearches() {
  for (const { id } of store.all().filter(isSearch)) {
    const game = store.get(id);
    if (!game || !isSearch(game)) continue;
    const timeLeft = Date.parse(game.remote.invite_expires_at) - serverNow();
    // Another device may have renewed it, which the feed does not report.
    if (timeLeft <= 0) await store.read(id);
    else if (timeLeft < RENEW_BELOW_MS) await renew(game);
  }
}

/** Returns the match for these terms, or else the one in another variant that has the same clock. */
async function match(body) {
  try {
    return await store.ask("POST", "/games/match", { body });
  } catch (error) {
    if (error.code !== "other_match") throw error;
    return error.game;
  }
}

const isSameKind = (one, other) => one.variant === other.variant && one.remote.turn_seconds === other.remote.turn_seconds;

async function renew(search) {
  const renewed = await match({ variant: search.variant, turn_seconds: search.remote.turn_seconds });
  if (renewed.id === search.id) return;
  // If the search was stopped meanwhile, that request has begun one that nobody asked for.
  if (isSearch(renewed) && isSameKind(renewed, search) && hasJustBegun(renewed)) await store.discard(renewed.id);
  await store.read(search.id);
}

/** A search that another device began earlier has had its place extended by the same request. */
function hasJustBegun({ created_at, remote }) {
  const lifetime = Date.parse(remote.invite_expires_at) - Date.parse(created_at);
  return lifetime <= PLACE_KEPT_MS + 1000; // Both times are in whole seconds.
}

/** Looks for a stranger. A search or a first round with the same clock is given back instead. */
export async function find(variant, turnSeconds) {
  await checking; // A renewal would take this search for one that it had begun by mistake.
  return match({ variant, turn_seconds: turnSeconds });
}

/** The game that took this one's place, if it was a search that ended in another's pairing. */
export function pairingAfter(removed) {
  if (!removed || !isSearch(removed)) return undefined;
  return store.all().find((game) => isPairing(game) && isSameKind(game, removed));
}
