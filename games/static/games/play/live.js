// Long polls that outlast errors, lost networks and sleeping phones.

import { call, sleep } from "./api.js";

const WAIT_SECONDS = 25;

// A phone's connections die in its sleep, so each waking starts afresh. A hidden tab holds none:
// a browser has only six for all its tabs.
let awake = new AbortController();
function reconnect() {
  awake.abort();
  awake = new AbortController();
}
document.addEventListener("visibilitychange", reconnect);
addEventListener("online", reconnect);

/** Hands `onAnswer` each answer from `path()`, until `stop` aborts. Rejects if the path is gone. */
export async function follow(path, onAnswer, stop = new AbortController().signal) {
  while (!stop.aborted) {
    const signal = AbortSignal.any([stop, awake.signal]);
    if (document.hidden) {
      await new Promise((resume) => signal.addEventListener("abort", resume));
      continue;
    }
    // Some servers answer a wait early, and the page must not then ask again without a pause.
    const shortestPass = sleep(300);
    try {
      const answer = await call("GET", `${path()}&timeout=${WAIT_SECONDS}`, { signal, waitSeconds: WAIT_SECONDS });
      if (!stop.aborted) await onAnswer(answer);
    } catch (error) {
      if (error.code === "not_found") throw error;
      if (!signal.aborted) await sleep(1000);
    }
    await shortestPass;
  }
}
