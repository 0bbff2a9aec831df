// Which game is on the screen, and the changes that are sent to it. The game itself is the store's.

import { inform, tell, untilItWorks } from "./actions.js";
import { byLatestChange } from "./facts.js";
import * as navigation from "./navigation.js";
import * as saved from "./saved.js";
import { pairingAfter } from "./searches.js";
import * as store from "./store.js";
import * as unread from "./unread.js";
import * as views from "./views.js";
import * as words from "./words.js";

/** Raises "open" when another game is put on the table, and "sending" when `unsent` changes. */
export const events = new EventTarget();
/** By the id of each game, the one change that the server has yet to answer. A move has a `square`. */
export const unsent = new Map();
export let gameId;

const MAX_PREVIOUS = 5;
/** The ids of the games that have been on the table, the latest last. */
const opened = saved.list("noughts.opened");
/** This rises whenever a game is asked for, so that a slow answer can tell that it is no longer wanted. */
let timesAsked = 0;

/** It is undefined before the first game opens, and while one that has gone is being replaced. */
export const game = () => store.get(gameId);

export const addressOf = (id) => `game=${id}`;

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

/** Puts a game on the table, and goes to Play. With `replace`, it stays in the view and adds no step to the history. */
export function open({ id }, { replace = false } = {}) {
  if (!store.get(id)) return openPrevious(); // It was deleted while its answer was on the way.
  const leftId = gameId;
  gameId = id;
  timesAsked += 1;
  if (replace) showAddress();
  else navigation.go(addressOf(id));
  if (id === leftId) return;
  saved.set(saved.LAST_GAME, id);
  opened.add(id);
  events.dispatchEvent(new CustomEvent("open", { detail: { replacesAnother: leftId !== undefined } }));
}

export function showAddress() {
  if (views.current === "play" && gameId) navigation.rename(addressOf(gameId));
}

/** Opens the game that a request gives, unless the player has opened another meanwhile. */
export async function openWhenReady(request, how) {
  const leavingId = gameId;
  const next = await request;
  const isStillWanted = gameId === leavingId;
  if (isStillWanted) open(next, how);
  return isStillWanted;
}

/** Puts the game with this id on the table. Without one the table stays as it is, or gets the last game. */
export async function resume(wantedId) {
  const lastId = gameId ?? saved.get(saved.LAST_GAME);
  const id = wantedId ?? lastId;
  if (!id) return openPrevious();
  // A game that is in the store opens at once, even while the server is away.
  if (store.get(id)) return open({ id }, { replace: true });
  // The history may hold games that have been deleted since.
  if (store.hasRemoved(id) && game()) {
    showAddress();
    return inform("That game has gone.");
  }
  const asking = ++timesAsked;
  const found = await store.read(id);
  if (asking !== timesAsked) return;
  if (found) open(found, { replace: true });
  else if (await openPrevious()) tellUnlessInNews(id, id === lastId ? words.LAST_GAME_GONE : words.NO_SUCH_GAME);
}

function tellUnlessInNews(id, sentence) {
  if (!unread.asSeen(id)?.removal) inform(sentence);
}

/** Reads the game again, for what the feed does not bring: a new name, or play in another tab. */
export async function catchUp() {
  if (!game()) return;
  if (!game().remote) return store.read(gameId);
  // If a remote game has gone, the feed is left to say so, since only the feed knows who removed it.
  await store.ask("GET", `/games/${gameId}`).catch((error) => {
    if (error.code !== "not_found") throw error;
  });
}

/** For when the table's game has gone. Returns false if the player opened another meanwhile. */
export const openPrevious = () => openWhenReady(untilItWorks(previousGame), { replace: true });

async function previousGame() {
  // Two tabs may find no game at the same moment. They send the same key, and so get the same new game.
  const key = `empty game after ${opened.all().at(-1) ?? "none"}`;
  const latestFirst = opened.all().filter((id) => !store.hasRemoved(id)).reverse();
  for (const id of latestFirst.slice(0, MAX_PREVIOUS)) {
    const found = store.get(id) ?? (await store.read(id));
    if (found) return found;
  }
  return (await gameInPlay()) ?? createEmptyGame(key);
}

/** Returns the game that was last played on any device, or else a first game that has not begun, or undefined. */
async function gameInPlay() {
  const games = await store.readList("status=in_progress&limit=100");
  const begun = games.filter(({ moves, remote }) => moves.length || remote);
  const untouched = games.find(({ variant, difficulty }) => variant === "classic" && difficulty === "easy");
  return begun.sort(byLatestChange)[0] ?? untouched;
}

async function createEmptyGame(key) {
  const choices = { difficulty: "easy" };
  try {
    return await store.create(choices, { headers: { "Idempotency-Key": key } });
  } catch (error) {
    if (error.code !== "not_found") throw error;
    return store.create(choices); // That key's game has been removed since.
  }
}

async function replaceGone(gone, removedBy) {
  const pairing = pairingAfter(gone);
  if (pairing) open(pairing, { replace: true });
  else if (await openPrevious()) tellUnlessInNews(gone.id, words.removal(gone, removedBy));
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
