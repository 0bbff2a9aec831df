// The page's one long poll. It follows every remote game through errors, lost networks and sleep.

import { exchange, sleep } from "./api.js";
import { byLatestChange } from "./facts.js";
import * as store from "./store.js";

// A dead connection looks like a wait with no news, so a longer wait would be slower to notice one.
const WAIT_SECONDS = 6;
const HIDDEN_PAUSE_MS = 3000;
const SHORTEST_QUIET_MS = 1000;
const FAILURE_PAUSE_MS = 1000;

/** Raises "reset" once a first answer is in the store, and "answer" with each answer's cursor. */
export const events = new EventTarget();

let cursor = "";
let connected = new AbortController();

export function start() {
  // A phone's connections die in its sleep, so each waking starts afresh.
  document.addEventListener("visibilitychange", reconnect);
  addEventListener("online", reconnect);
  follow();
}

/** Gives up the wait that is open, so that `follow` asks again. */
function reconnect() {
  connected.abort();
  connected = new AbortController();
}

async function follow() {
  while (true) {
    const { signal } = connected;
    // Some servers answer a wait early, and the page must not then ask again without a pause.
    const shortestQuiet = sleep(SHORTEST_QUIET_MS, signal);
    try {
      const hasNews = await askOnce(signal);
      if (document.hidden) await sleep(HIDDEN_PAUSE_MS, signal);
      else if (!hasNews) await shortestQuiet;
    } catch {
      await sleep(FAILURE_PAUSE_MS, signal);
    }
  }
}

/** Applies one answer, and returns whether there was anything in it. */
async function askOnce(signal) {
  // A browser has only six connections for all its tabs, so a hidden tab asks without waiting.
  const waitSeconds = document.hidden ? 0 : WAIT_SECONDS;
  const path = `/changes?after=${cursor}&timeout=${waitSeconds}`;
  const { answer, sentAt } = await exchange("GET", path, { signal, waitSeconds });

  // The games go first, so that whoever sees a search removed can find the pairing that ended it.
  // The latest goes last, since the notice tells of whichever came last.
  for (const game of answer.games.toSorted(byLatestChange).reverse()) store.accept(game, sentAt);
  for (const { id, by } of answer.removed) store.remove(id, by);
  if (answer.reset) {
    const remoteGames = store.all().filter((game) => game.remote);
    await store.readMissing(remoteGames, answer.games);
    events.dispatchEvent(new Event("reset"));
  }

  const hasNews = answer.cursor !== cursor;
  cursor = answer.cursor;
  events.dispatchEvent(new CustomEvent("answer", { detail: cursor }));
  return hasNews;
}
