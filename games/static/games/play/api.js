// The API as this page calls it: a guest's token, and patience with a bad network.

import * as saved from "./saved.js";

export const ROOT = document.body.dataset.api;
// A request is sent again after this much silence. If the server can be reached, the request may
// only have been slow, so it is then given twice as long, up to LONGEST_PATIENCE_MS.
const FIRST_PATIENCE_MS = 5000;
const LONGEST_PATIENCE_MS = 20_000;
const PROBE_MS = 10_000;
const CONNECTIONS = 6; // A browser keeps this many to one host.
const WORTH_RESENDING = [429, 502, 503, 504];

/** Raises "away" and "back" as the server comes and goes, and "signed-out" if the token dies. */
export const connection = new EventTarget();

/** A refusal. `code` says which, and `game` is set when there is a Game to redraw. */
class Problem extends Error {
  constructor({ code, detail, game, errors }, { sentAt, retryAfter }) {
    super(detail);
    Object.assign(this, { code, game, errors, sentAt, retryAfter });
  }
}

let clockSkew = 0;

/** The time by the server's clock, which is the one that deadlines are set by. */
export const serverNow = () => Date.now() + clockSkew;

function noteServerTime(response) {
  // Date has whole seconds, so a small difference says nothing about either clock.
  const skew = Date.parse(response.headers.get("Date")) + 500 - Date.now();
  clockSkew = Math.abs(skew) > 1500 ? skew : 0;
}

let lastMoment = 0;

/** A number that is higher at each call. Unlike a time, it tells any two events apart. */
export const moment = () => ++lastMoment;

/** Ends early if the signal aborts. */
export function sleep(milliseconds, signal) {
  if (signal?.aborted) return Promise.resolve();
  return new Promise((resume) => {
    function wake() {
      signal?.removeEventListener("abort", wake);
      resume();
    }
    setTimeout(wake, milliseconds);
    signal?.addEventListener("abort", wake);
  });
}

/** Sends a request once. If no readable answer comes, it returns only whether the request `wasSilent`. */
async function sendOnce(method, path, { body, headers, signal, waitSeconds = 0 }, patience) {
  signal?.throwIfAborted();
  // Safari before 17.4 has no AbortSignal.any(), so one controller serves both reasons to stop.
  const controller = new AbortController();
  const stop = () => controller.abort();
  const timer = setTimeout(stop, patience + 1000 * waitSeconds);
  signal?.addEventListener("abort", stop);
  try {
    const response = await fetch(`${ROOT}${path}`, {
      method,
      headers: { "Content-Type": "application/json", ...headers },
      body: JSON.stringify(body),
      signal: controller.signal,
    });
    const answer = response.status === 204 ? null : await response.json();
    return { response, answer };
  } catch {
    signal?.throwIfAborted();
    return { wasSilent: controller.signal.aborted };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
}

/**
 * When a phone changes its network, all of the browser's open connections go silent, and each retry
 * would wait on another of them. So this takes them all at once. One probe has to open a new
 * connection, and when that is answered, aborting the others closes the dead ones.
 * It returns whether the server answered.
 */
async function dropDeadConnections() {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), PROBE_MS);
  // Each address differs, since a browser holds back a request until an identical one is answered.
  const probe = () => fetch(`${ROOT}/variants?_=${randomKey()}`, { cache: "no-store", signal: controller.signal });
  try {
    await Promise.any(Array.from({ length: CONNECTIONS }, probe));
    return true;
  } catch {
    return false;
  } finally {
    clearTimeout(timer);
    controller.abort();
  }
}

let probing;

/** Requests that fall silent together share one set of probes. */
function isServerReachable() {
  probing ??= dropDeadConnections().finally(() => (probing = undefined));
  return probing;
}

/**
 * Sends a request again and again until the server answers, and returns `{answer, sentAt}`.
 * A resent POST acts once, because `exchange` gives it an Idempotency-Key. Only signing up has no key.
 */
async function sendUntilAnswered(method, path, options) {
  let pause = 250;
  let patience = FIRST_PATIENCE_MS;
  while (true) {
    const sentAt = moment();
    const { response, answer, wasSilent } = await sendOnce(method, path, options, patience);
    if (wasSilent && (await isServerReachable())) {
      patience = Math.min(2 * patience, LONGEST_PATIENCE_MS);
      continue;
    }
    const retryAfter = 1000 * Number(response?.headers.get("Retry-After")) || 0;
    const isFinalLimit = response?.status === 429 && options.stopsAtLimit;
    if (isFinalLimit || (response && !WORTH_RESENDING.includes(response.status))) {
      if (response.status !== 500) connection.dispatchEvent(new Event("back"));
      // An answer to a request with no token may come from a cache, with an old Date.
      if (options.headers?.Authorization) noteServerTime(response);
      if (response.ok) return { answer, sentAt };
      throw new Problem(answer, { sentAt, retryAfter });
    }
    connection.dispatchEvent(new Event("away"));
    await sleep(Math.max(pause, retryAfter), options.signal);
    pause = Math.min(2 * pause, 2000);
  }
}

/** Calls an operation that needs no token, and returns its answer. */
export async function request(method, path, options = {}) {
  const { answer } = await sendUntilAnswered(method, path, options);
  return answer;
}

/** The page is one player's for as long as it is open. To become another, it reloads. */
export let token = saved.get(saved.TOKEN);
let signingUp;
let isNewAndUnused = false;

/** False once any tab has made this browser another player, whose storage this page must leave alone. */
export const isSavedPlayer = () => saved.get(saved.TOKEN) === token;

async function signUp() {
  try {
    const player = await request("POST", "/players");
    // Another tab may have signed up meanwhile.
    token = saved.get(saved.TOKEN) ?? player.token;
    saved.set(saved.TOKEN, token);
    isNewAndUnused = true;
  } finally {
    signingUp = undefined;
  }
}

/** Calls an operation as this browser's guest. Returns its answer, and the `moment` of the asking. */
export async function exchange(method, path, options = {}) {
  // Requests that need a guest at the same moment share one sign-up.
  if (!token) await (signingUp ??= signUp());
  const headers = { ...options.headers, Authorization: `Bearer ${token}` };
  if (method === "POST") headers["Idempotency-Key"] ??= randomKey();
  try {
    const result = await sendUntilAnswered(method, path, { ...options, headers });
    isNewAndUnused = false;
    return result;
  } catch (error) {
    // If even a new guest is refused, as behind a proxy that drops the header, another would be too.
    if (error.code !== "unauthenticated" || isNewAndUnused) throw error;
    connection.dispatchEvent(new Event("signed-out"));
    return new Promise(() => {}); // The page is about to reload, so the caller must not go on.
  }
}

/** As `exchange`, but returns only the answer. A request for a Game goes through store.js instead. */
export async function call(method, path, options) {
  const { answer } = await exchange(method, path, options);
  return answer;
}

/** A page that is served over plain HTTP has no randomUUID(). */
export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
