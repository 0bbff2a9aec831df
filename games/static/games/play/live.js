// The page's one long poll. It follows every remote game through errors, lost networks and sleep.

import { call, serverNow, sleep } from "./api.js";

const WAIT_SECONDS = 10; // An opponent's new name wakes no wait, so it can take this long to show.
const HIDDEN_PAUSE_MS = 3000;
const RENEW_SEARCH_MS = 45_000; // A search is renewed once it has less than this long left.

/** Raises "ask" before each request, and "answer" with `{games, isNews}` as its `detail`. */
export const inbox = new EventTarget();
/** The ids of games that this page has deleted, which an answer on its way may still hold. */
export const deleted = new Set();

let version = "";
let connected = new AbortController();

/** Gives up the wait that is open, and asks afresh. */
function reconnect() {
  connected.abort();
  connected = new AbortController();
}

export async function followInbox() {
  while (true) {
    const { signal } = connected;
    // Some servers answer a wait early, and the page must not then ask again without a pause.
    const shortestPass = sleep(300);
    try {
      await askInbox(signal);
      if (document.hidden) await sleep(HIDDEN_PAUSE_MS, signal);
    } catch {
      await sleep(1000, signal);
    }
    await shortestPass;
  }
}

async function askInbox(signal) {
  // A browser has only six connections for all its tabs, so a hidden tab asks without waiting.
  const waitSeconds = document.hidden ? 0 : WAIT_SECONDS;
  inbox.dispatchEvent(new Event("ask"));
  const path = `/inbox?others=true&after=${version}&timeout=${waitSeconds}`;
  const answer = await call("GET", path, { signal, waitSeconds });
  const isNews = answer.version !== version;
  version = answer.version;
  const games = [...answer.games, ...answer.others].filter((game) => !deleted.has(game.id));
  inbox.dispatchEvent(new CustomEvent("answer", { detail: { games, isNews } }));
  await renewSearch(games);
}

/** A place in the queue lapses unless it is asked for again. */
async function renewSearch(games) {
  const search = games.find((game) => game.status === "waiting" && !game.remote.invite);
  if (!search) return;
  const timeLeft = Date.parse(search.remote.invite_expires_at) - serverNow();
  if (timeLeft > RENEW_SEARCH_MS) return;
  const renewed = await call("POST", "/games/match", { body: { variant: search.variant } });
  // If the search was stopped or lapsed meanwhile, that request has begun one that nobody asked for.
  if (renewed.id !== search.id && renewed.status === "waiting") {
    deleted.add(renewed.id);
    await call("DELETE", `/games/${renewed.id}`);
  }
}

// A phone's connections die in its sleep, so each waking starts afresh.
document.addEventListener("visibilitychange", reconnect);
addEventListener("online", reconnect);
