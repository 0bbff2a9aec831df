// The API as this page calls it: a guest's token, and patience with a bad network.

export const ROOT = document.body.dataset.api;
export const TOKEN = "noughts.token";
export const LAST_GAME = "noughts.game";
const TIMEOUT_MS = 10_000;

/** Raises "away" and "back" as the server comes and goes. */
export const connection = new EventTarget();

/** A refusal. `code` says which, and `game` is set when there is a Game to redraw. */
class Problem extends Error {
  constructor({ code, detail, game, errors }) {
    super(detail);
    Object.assign(this, { code, game, errors });
  }
}

/** Storage that outlives a reload where the browser allows it, and the page where it does not. */
export const saved = {
  unstored: new Map(),
  get(key) {
    try {
      return localStorage.getItem(key) ?? this.unstored.get(key);
    } catch {
      return this.unstored.get(key);
    }
  },
  clear() {
    this.unstored.clear();
    try {
      const ours = Object.keys(localStorage).filter((key) => key.startsWith("noughts."));
      ours.forEach((key) => localStorage.removeItem(key));
    } catch {
      // Nothing was stored.
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(key, value);
    } catch {
      this.unstored.set(key, value);
    }
  },
};

const MAX_SAVED = 100;

/** A saved list of words, which forgets the oldest. */
export function savedList(key) {
  const read = () => saved.get(key)?.split(" ") ?? [];
  return {
    has: (word) => read().includes(word),
    add: (word) => saved.set(key, [...read(), word].slice(-MAX_SAVED).join(" ")),
  };
}

let clockSkew = 0;

/** The time by the server's clock, which is the one that deadlines are set by. */
export const serverNow = () => Date.now() + clockSkew;

function noteServerTime(response) {
  // Date has whole seconds, so a small difference says nothing about either clock.
  const skew = Date.parse(response.headers.get("Date")) + 500 - Date.now();
  clockSkew = Math.abs(skew) > 1500 ? skew : 0;
}

/** Ends early if the signal aborts. */
export function sleep(milliseconds, signal) {
  if (signal?.aborted) return Promise.resolve();
  return new Promise((resume) => {
    setTimeout(resume, milliseconds);
    signal?.addEventListener("abort", resume);
  });
}

const WORTH_RESENDING = [429, 502, 503, 504];

/** Sends a request once. If no readable answer comes, it returns an empty object. */
async function sendOnce(method, path, { body, headers, signal, waitSeconds = 0 }) {
  const timeout = AbortSignal.timeout(TIMEOUT_MS + 1000 * waitSeconds);
  try {
    const response = await fetch(`${ROOT}${path}`, {
      method,
      headers: { "Content-Type": "application/json", ...headers },
      body: JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    const answer = response.status === 204 ? null : await response.json();
    return { response, answer };
  } catch {
    signal?.throwIfAborted();
    return {};
  }
}

/**
 * Calls an open operation, again and again until the server answers.
 * No game changes twice, because changes carry a version and creations an Idempotency-Key.
 */
export async function request(method, path, options = {}) {
  let pause = 250;
  while (true) {
    const { response, answer } = await sendOnce(method, path, options);
    if (response && !WORTH_RESENDING.includes(response.status)) {
      if (response.status !== 500) connection.dispatchEvent(new Event("back"));
      // An answer to a request with no token may come from a cache, with an old Date.
      if (options.headers?.Authorization) noteServerTime(response);
      if (response.ok) return answer;
      throw new Problem(answer);
    }
    connection.dispatchEvent(new Event("away"));
    const retryAfter = 1000 * Number(response?.headers.get("Retry-After")) || 0;
    await sleep(Math.max(pause, retryAfter));
    pause = Math.min(2 * pause, 2000);
  }
}

/** Calls an operation as this browser's guest, who is replaced if the server has forgotten them. */
export async function call(method, path, options = {}) {
  const send = (token) =>
    request(method, path, { ...options, headers: { ...options.headers, Authorization: `Bearer ${token}` } });
  const token = saved.get(TOKEN) ?? (await newGuest());
  try {
    return await send(token);
  } catch (error) {
    if (error.code !== "unauthenticated") throw error;
    // Another request, or another tab, may have replaced the guest already.
    const latest = saved.get(TOKEN);
    return send(latest && latest !== token ? latest : await newGuest());
  }
}

let signingUp;

/** Requests that need a guest at the same moment share one sign-up. */
function newGuest() {
  signingUp ??= request("POST", "/players")
    .then(({ token }) => {
      saved.set(TOKEN, token);
      return token;
    })
    .finally(() => (signingUp = undefined));
  return signingUp;
}

/** A page that is served over plain HTTP has no randomUUID(). */
export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function createGame(choices) {
  return call("POST", "/games", { body: choices, headers: { "Idempotency-Key": randomKey() } });
}

/** Sends "moves", "restart", "undo" and the like, for exactly this version of the game. */
export function change(game, action, fields) {
  return call("POST", `/games/${game.id}/${action}`, { body: { ...fields, version: game.version } });
}
