// Runs what the player asks for, and tells them how it went.

import { connection, sleep } from "./api.js";
import { $, onPress, say } from "./dom.js";
import { sceneChanged } from "./presses.js";
import * as views from "./views.js";
import { refusal } from "./words.js";

const AWAY = "The server is away. Trying again…";
const RETRY_MS = 1500;

const notice = $("#notice");
const namesUnderWay = new Set();

export function start() {
  onPress($("#dismiss"), () => {
    tell("");
    views.focus();
  });
  connection.addEventListener("away", () => tell(AWAY));
  connection.addEventListener("back", () => {
    if (notice.textContent === AWAY) tell("");
  });
}

/** Says what went wrong. */
export const tell = (text) => show(text, { isError: true });

/** Says something that is nobody's fault. */
export const inform = (text) => show(text, { isError: false });

function show(text, { isError }) {
  if (text === notice.textContent) return;
  say(notice, text);
  // WebKit does not restyle `:has(p:empty)` when the text changes, so this is a class.
  notice.parentElement.classList.toggle("idle", !text);
  notice.parentElement.classList.toggle("error", isError);
  sceneChanged();
}

/** Runs an action. If it fails, the player is told why. */
export async function act(action) {
  if (notice.textContent !== AWAY) tell("");
  try {
    await action();
  } catch (error) {
    tell(refusal(error));
  }
}

/** As `act`, but dropped while another of that name is under way, so that presses do not pile up. */
export async function actOnce(name, action) {
  if (namesUnderWay.has(name)) return;
  namesUnderWay.add(name);
  await act(action);
  namesUnderWay.delete(name);
}

/** For what the page cannot do without, and the player has no button to ask for again. */
export async function untilItWorks(action) {
  while (true) {
    try {
      return await action();
    } catch (error) {
      if (error.code !== "internal_error") throw error;
      tell(AWAY);
      await sleep(RETRY_MS);
    }
  }
}

/**
 * Makes a function that reads something again, and resolves once that is done.
 * One reading runs at a time, so none overtakes a newer.
 */
export function refresher(read) {
  let reading;
  let isOutdated = false;
  async function readUntilCurrent() {
    try {
      while (isOutdated) {
        isOutdated = false;
        await untilItWorks(read);
      }
    } catch (error) {
      tell(refusal(error));
    }
    reading = undefined;
  }
  return () => {
    isOutdated = true;
    reading ??= readUntilCurrent();
    return reading;
  };
}
