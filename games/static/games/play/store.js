// Every game that the page knows of. The feed and the answers to the page's own requests fill it.

import { noteAbort } from "./aborts.js";
import { exchange, moment } from "./api.js";

/**
 * Raises "change", with `{id, before, after, removedBy}` as its `detail`.
 * `before` is undefined for a game that is new to the page, and `after` for one that has gone.
 */
export const events = new EventTarget();

/** `{game, changedAt}` by id. A game that has gone keeps its entry, so no late answer revives it. */
const entries = new Map();

export const get = (id) => entries.get(id)?.game;

export const hasRemoved = (id) => entries.has(id) && !get(id);

export const all = () => [...entries.values()].map(({ game }) => game).filter(Boolean);

export function onChange(listener) {
  events.addEventListener("change", ({ detail }) => listener(detail));
}

/**
 * Takes a Game from a request that was sent at that moment, unless the answer has been overtaken.
 * An answer that has not is the truth even if its version is lower, as it is after a restore.
 */
export function accept(game, sentAt) {
  const entry = entries.get(game.id);
  const before = entry?.game;
  const hasChangedSince = entry !== undefined && entry.changedAt > sentAt;
  if (hasChangedSince && (!before || game.version <= before.version)) return;
  // A name or a search's expiry changes in no new version.
  if (JSON.stringify(before) === JSON.stringify(game)) return;
  entries.set(game.id, { game, changedAt: moment() });
  noteAbort(game);
  announce({ id: game.id, before, after: game });
}

/** `by` is "you" or "opponent", where that is known. */
export function remove(id, by) {
  if (hasRemoved(id)) return;
  const before = get(id);
  entries.set(id, { game: undefined, changedAt: moment() });
  announce({ id, before, after: undefined, removedBy: by });
}

function announce(detail) {
  events.dispatchEvent(new CustomEvent("change", { detail }));
}

/** Makes a request that is answered with a Game, and takes that, or the Game in its refusal. */
export async function ask(method, path, options) {
  try {
    const { answer, sentAt } = await exchange(method, path, options);
    accept(answer, sentAt);
    return answer;
  } catch (error) {
    if (error.game) accept(error.game, error.sentAt);
    throw error;
  }
}

export function create(choices, options) {
  return ask("POST", "/games", { ...options, body: choices });
}

/** Reads the game from the server. Returns undefined if it has gone. */
export async function read(id) {
  try {
    const game = await ask("GET", `/games/${encodeURIComponent(id)}`);
    return get(game.id);
  } catch (error) {
    // An address with a word in place of an id can name another operation, such as /games/join.
    if (!["not_found", "method_not_allowed"].includes(error.code)) throw error;
    remove(id);
  }
}

/** Reads a page of the player's games, and returns them. */
export async function readList(query) {
  const { answer, sentAt } = await exchange("GET", `/games?${query}`);
  for (const game of answer.results) accept(game, sentAt);
  return answer.results;
}

/** Reads again each of these games that a fresh list lacks, since it may have ended or gone. */
export function readMissing(games, list) {
  const listedIds = new Set(list.map(({ id }) => id));
  return Promise.all(games.filter(({ id }) => !listedIds.has(id)).map(({ id }) => read(id)));
}

/** Removes the game on the server. */
export async function discard(id) {
  try {
    await exchange("DELETE", `/games/${id}`);
  } catch (error) {
    if (error.game) accept(error.game, error.sentAt);
    if (error.code !== "not_found") throw error;
  }
  remove(id, "you");
}
