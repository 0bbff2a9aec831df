// Runs what the player asks for, one thing at a time, and tells them what went wrong.

import { connection } from "./api.js";
import { $, onPress, say } from "./dom.js";
import { sceneChanged } from "./presses.js";
import { refusal } from "./words.js";

const AWAY = "The server is away. Trying again…";

const notice = $("#notice");
const namesUnderWay = new Set();
let queue = Promise.resolve();

export function tell(text) {
  if (text === notice.textContent) return;
  say(notice, text);
  sceneChanged();
  if (text && text !== AWAY) notice.scrollIntoView({ block: "nearest" });
}

/** Queues an action behind those already asked for. If it fails, the player is told why. */
export function act(action) {
  queue = queue.then(async () => {
    tell("");
    try {
      await action();
    } catch (error) {
      tell(refusal(error));
    }
  });
  return queue;
}

/** As `act`, but dropped while another of that name is under way. */
export async function actOnce(name, action) {
  if (namesUnderWay.has(name)) return;
  namesUnderWay.add(name);
  await act(action);
  namesUnderWay.delete(name);
}

onPress($("#dismiss"), () => {
  tell("");
  $("#message").focus({ preventScroll: true });
});
connection.addEventListener("away", () => tell(AWAY));
connection.addEventListener("back", () => {
  if (notice.textContent === AWAY) tell("");
});
