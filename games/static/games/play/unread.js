// How each remote game stood when you last saw it. The news is whatever has changed since.
// It is saved, so that all tabs share it and a later visit tells what happened in between.

import { call, isSavedPlayer, serverNow, token } from "./api.js";
import * as dialogs from "./dialogs.js";
import { hasChangedSince, isChallengeToYou } from "./facts.js";
import * as feed from "./feed.js";
import * as saved from "./saved.js";
import { pairingAfter } from "./searches.js";
import * as store from "./store.js";
import * as table from "./table.js";
import * as views from "./views.js";

const SEEN = "noughts.seen";
const LAST_VISIT = "noughts.last-visit";
const MAX_GONE = 10;
// The table does not show that an offer has ended, so these changes are news even for the game in view.
const ENDED_OFFERS = ["rematch_declined", "rematch_withdrawn"];

/** Raises "change" when the news may differ, as when something is read here or in another tab. */
export const events = new EventTarget();

/** By id, as much of each Game as the news needs. One that has gone has a `removal`. */
let seen = new Map();
/** The names of the opponents in those games. They are never saved, since a player may be erased. */
const names = new Map();
/** The time `at` which the last visit last heard from the feed, and its `cursor` then. */
let lastVisit;
let hasGamesInView = false;

export function start() {
  load();
  lastVisit = saved.getJson(LAST_VISIT) ?? { at: saved.getJson(SEEN)?.at };
  addEventListener("storage", ({ key }) => {
    if (key === SEEN) load();
  });
  store.onChange(({ id, before, after, removedBy }) => {
    if (!after) noteRemoval(id, before, removedBy);
    else if (after.remote) noteChange(before, after);
  });
  feed.events.addEventListener("answer", ({ detail: cursor }) => save(LAST_VISIT, { at: serverNow(), cursor }));
  feed.events.addEventListener("reset", () => readMissing().catch(() => {}));

  table.events.addEventListener("open", readGameInView);
  document.addEventListener("visibilitychange", readGameInView);
  // One step may close dialogs, change the view and open a game, so this waits until all of that is done.
  for (const source of [views.events, dialogs.events]) {
    source.addEventListener("change", () => queueMicrotask(noteWhatIsInView));
  }
}

function noteWhatIsInView() {
  const hadGamesInView = hasGamesInView;
  hasGamesInView = views.current === "games" && !dialogs.count();
  // Games shows all of the news, and keeps its marks for as long as the player is looking.
  if (hadGamesInView && !hasGamesInView) [...seen.keys()].forEach(markAsRead);
  readGameInView();
}

function load() {
  seen = new Map(Object.entries(saved.getJson(SEEN)?.games ?? {}));
  events.dispatchEvent(new Event("change"));
}

function save(key, value) {
  if (isSavedPlayer()) saved.set(key, JSON.stringify(value));
}

/** Saves what is known of a game, or forgets the game if there is no `entry`. */
function write(id, entry) {
  if (JSON.stringify(seen.get(id)) === JSON.stringify(entry)) return;
  load(); // Another tab may have written a moment ago.
  seen.delete(id); // The entries are then in the order of their last change.
  if (entry) seen.set(id, entry);
  save(SEEN, { games: Object.fromEntries(seen) });
  events.dispatchEvent(new Event("change"));
}

function summaryOf({ version, round, status, ending, variant, remote }) {
  const { matched, challenged_by, opponent_player } = remote;
  const opponent = opponent_player && { id: opponent_player.id };
  return { version, round, status, ending, variant, remote: { matched, challenged_by, opponent_player: opponent } };
}

export const asSeen = (id) => seen.get(id);

export const isUnread = (game) => seen.get(game.id)?.version < game.version;

export const forget = (id) => write(id, undefined);

export function markAsRead(id) {
  const entry = seen.get(id);
  if (entry?.removal) write(id, { ...entry, removal: { ...entry.removal, isRead: true } });
  else if (store.get(id)?.remote) write(id, summaryOf(store.get(id)));
}

/** The games that have gone without your doing, newest first. Each has enough of a Game to be worded. */
export function goneGames() {
  const gone = [...seen].filter(([, entry]) => entry.removal).reverse();
  return gone.map(([id, entry]) => {
    const opponent = entry.remote.opponent_player;
    const opponent_player = opponent && { id: opponent.id, name: names.get(opponent.id) };
    return { ...entry, id, remote: { ...entry.remote, opponent_player } };
  });
}

/** The game on the table, unless another view or a dialog covers it. */
export function gameInView() {
  const isInView = views.current === "play" && !dialogs.count() && !document.hidden;
  return isInView ? table.game() : undefined;
}

const endsAnOffer = (game) => ENDED_OFFERS.includes(game.remote.last_change?.type);

function readGameInView() {
  const game = gameInView();
  // The table shows a game as it is now, but not that a round has gone by.
  if (game?.remote && asSeen(game.id)?.round === game.round && !endsAnOffer(game)) markAsRead(game.id);
  events.dispatchEvent(new Event("change")); // The news of a game is worded by whether it is in view.
}

function noteChange(before, game) {
  const entry = asSeen(game.id);
  // After a restore, a game may come back, or have a lower version than at the last visit.
  const isOutdated = entry?.removal || (!before && entry?.version > game.version);
  if (!entry || isOutdated) noteFirstSight(game);
  const isOwnPress = table.unsent.has(game.id) && game.remote.last_change?.by === "you";
  const wasWatched = game === gameInView() && before && !isUnread(before) && !endsAnOffer(game);
  const wasRestored = game.version < before?.version;
  if (isOwnPress || wasWatched || wasRestored) markAsRead(game.id);
  else readGameInView();
}

/** A game that the page never had is news only if it has changed since the last visit. */
function noteFirstSight(game) {
  lastVisit.at ??= serverNow(); // On a first visit, the server's time is known only now.
  // No version is as low as this, so the game stays unread, even through a reload.
  const neverSeen = { ...game, version: -1, ending: null };
  write(game.id, summaryOf(hasChangedSince(game, lastVisit.at) ? neverSeen : game));
}

function noteRemoval(id, before, by) {
  if (!seen.has(id) || asSeen(id).removal) return;
  const game = before ?? asSeen(id);
  // A challenge that you never answered is missed only if its sender took it back.
  const hasOnlyLapsed = isChallengeToYou(game) && !by;
  // An opponent cannot remove your copy of a finished game, so its removal is no news either.
  if (by === "you" || game.ending || hasOnlyLapsed || pairingAfter(before)) return forget(id);
  const opponent = game.remote.opponent_player;
  if (opponent?.name) names.set(opponent.id, opponent.name);
  write(id, { ...summaryOf(game), removal: { by, isRead: false } });
  for (const oldest of goneGames().slice(MAX_GONE)) forget(oldest.id);
}

/** Only the feed says who removed a game, so this asks it what has gone since the last visit. */
export async function learnOfRemovals() {
  if (!token || !seen.size || !lastVisit.cursor) return;
  const changes = await call("GET", `/changes?timeout=0&after=${lastVisit.cursor}`);
  const needsNames = changes.reset || changes.removed.length > 0 || goneGames().length > 0;
  if (needsNames) {
    const { results } = await call("GET", "/opponents?limit=100");
    for (const { player } of results) names.set(player.id, player.name);
  }
  for (const { id, by } of changes.removed) store.remove(id, by);
}

/** After the feed's first answer, finds out what became of the unfinished games that it lacks. */
async function readMissing() {
  const missing = [...seen].filter(([id, entry]) => !store.get(id) && !entry.removal);
  for (const [id, { ending }] of missing) {
    if (ending) forget(id);
    else await store.read(id);
  }
}
