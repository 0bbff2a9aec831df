// Which game is on the screen, and the changes that are sent to it. The game itself is the store's.

import { inform, tell, untilItWorks } from "./actions.js";
import { byLatestChange } from "./facts.js";
import * as saved from "./saved.js";
import { pairingAfter } from "./searches.js";
import * as store from "./store.js";
import * as unread from "./unread.js";
import * as words from "./words.js";

/** Raises "open" when another game is put on the table, and "sending" when `unsent` changes. */
export const events = new EventTarget();
/** By the id of each game, the one change that the server has yet to answer. A move has a `square`. */
export const unsent = new Map();
export let gameId;

/** It is undefined before the first game opens, and while one that has gone is being replaced. */
export const game = () => store.get(gameId);

export const addressOf = (id) => `#game=${id}`;

export function start() {
  store.onChange(noteArrivalOfMove);
  store.onChange(({ id, before, after, removedBy }) => {
    // Whoever called `discard` opens the next game.
    if (id !== gameId || after || unsent.get(id)?.isDeletion) return;
    replaceGone(before, removedBy).catch((error) => tell(words.refusal(error)));
  });
}

/** The feed may bring a move whose own answer was lost. The player need then wait for it no longer. */
function noteArrivalOfMove({ id, after }) {
  const change = unsent.get(id);
  const hasArrived = change?.square !== undefined && after?.moves[change.movesBefore]?.square === change.square;
  if (hasArrived) change.request.abort();
}

/** Puts a game on the screen, and gives it an entry in the history unless it replaces one. */
export function open({ id }, { replace = false } = {}) {
  if (!store.get(id)) return startAfresh(); // It was deleted while its answer was on the way.
  if (replace) history.replaceState(null, "", addressOf(id));
  else if (location.hash !== addressOf(id)) history.pushState(null, "", addressOf(id));
  if (id === gameId) return;
  const replacesAnother = gameId !== undefined;
  gameId = id;
  saved.set(saved.LAST_GAME, id);
  events.dispatchEvent(new CustomEvent("open", { detail: { replacesAnother } }));
}

/** Opens the game that a request gives, unless the player has opened another meanwhile. */
export async function openWhenReady(request, how) {
  const leavingId = gameId;
  const next = await request;
  const isStillWanted = gameId === leavingId;
  if (isStillWanted) open(next, how);
  return isStillWanted;
}

/** Opens the game with this id. Without one it stays as it is, or opens the last game. */
export async function resume(wantedId) {
  const id = wantedId ?? gameId ?? saved.get(saved.LAST_GAME);
  if (!id) return openWhenReady(gameInPlay(), { replace: true });
  // A game that is in the store opens at once, even while the server is away.
  if (store.get(id)) {
    open({ id }, { replace: true });
    return store.read(id);
  }
  // The history may hold games that have been deleted since.
  if (store.hasRemoved(id) && game()) {
    open(game(), { replace: true });
    return inform("That game has gone.");
  }
  const address = location.hash;
  const isLastGame = id === saved.get(saved.LAST_GAME);
  const lastSeen = unread.asSeen(id); // This is forgotten as soon as the game is found to be gone.
  const found = await store.read(id);
  if (location.hash !== address) return; // The player has gone elsewhere meanwhile.
  if (found) open(found, { replace: true });
  else if (await startAfresh()) inform(whyGone(lastSeen, isLastGame));
}

function whyGone(lastSeen, isLastGame) {
  if (lastSeen?.remote.challenged_by) return `${words.removal(lastSeen)} Here is a new game.`;
  return isLastGame ? words.LAST_GAME_GONE : words.NO_SUCH_GAME;
}

/** Reads the game again, for what the feed does not bring: a new name, or play in another tab. */
export async function catchUp() {
  if (game()) await store.read(gameId);
}

/** The game that a player who comes from another device was last playing, or else a new one. */
async function gameInPlay() {
  const games = await store.readList("status=in_progress&limit=100");
  const begun = games.filter(({ moves, remote }) => moves.length || remote);
  return begun.sort(byLatestChange)[0] ?? untouchedGame();
}

async function untouchedGame() {
  const games = await store.readList("variant=classic&mode=computer&status=in_progress");
  const untouched = games.find(({ moves, difficulty }) => !moves.length && difficulty === "easy");
  return untouched ?? store.create({ difficulty: "easy" });
}

export const startAfresh = () => openWhenReady(untilItWorks(untouchedGame), { replace: true });

async function replaceGone(gone, removedBy) {
  const pairing = pairingAfter(gone);
  if (pairing) open(pairing, { replace: true });
  else if (await startAfresh()) inform(`${words.removal(gone, removedBy)} Here is a new game.`);
}

/** Runs a request while `unsent` holds its change, so that the page knows the change for its own. */
async function whileUnsent(id, change, sendRequest) {
  unsent.set(id, change);
  events.dispatchEvent(new Event("sending"));
  try {
    await sendRequest();
  } finally {
    unsent.delete(id);
    events.dispatchEvent(new Event("sending"));
  }
}

/** Removes a game. If it is the one on the table, the caller opens another. */
export const discard = (id) => whileUnsent(id, { isDeletion: true }, () => store.discard(id));

/**
 * Sends "moves", "restart", "undo" and the like for exactly the version on the screen, unless a
 * change is on its way already. If it is refused, this tells the player and returns the refusal.
 */
export async function send(action, fields = {}) {
  const { id, version, moves, remote } = game();
  if (unsent.has(id)) return;
  const request = new AbortController();
  const change = { square: fields.square, movesBefore: moves.length, request };
  // The limit on offers of a rematch can last an hour, and the player would not expect one to be sent then.
  const stopsAtLimit = action === "restart" && Boolean(remote) && !remote.rematch_offered_by;
  const options = { body: { ...fields, version }, signal: request.signal, stopsAtLimit };
  try {
    await whileUnsent(id, change, () => store.ask("POST", `/games/${id}/${action}`, options));
  } catch (refusal) {
    if (request.signal.aborted) return;
    if (refusal.code === "not_found") store.remove(id);
    else if (id !== gameId) tell("Your last press in the game that you left was not accepted.");
    else if (refusal.code !== "nothing_to_undo") tell(words.refusal(refusal));
    return refusal;
  }
}
