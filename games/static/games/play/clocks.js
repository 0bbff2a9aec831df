// Every clock on the page is an element with a `data-deadline`.

import { serverNow } from "./api.js";
import { $$, element, say } from "./dom.js";
import { timeLeft } from "./words.js";

export function start() {
  setInterval(() => $$("[data-deadline]").forEach(draw), 250);
}

/** Makes this element the game's clock. It is empty with no game, or while no clock is running. */
export function setClock(clock, game) {
  clock.dataset.deadline = game?.remote?.deadline ?? "";
  clock.dataset.turnSeconds = game?.remote?.turn_seconds ?? "";
  draw(clock);
  return clock;
}

export function clockOf(game) {
  const clock = element("time");
  clock.setAttribute("role", "timer"); // A timer is not read out as it ticks, even within a notice.
  return setClock(clock, game);
}

function draw(clock) {
  const { deadline, turnSeconds } = clock.dataset;
  // The deadline is rounded up, so a turn that has just begun may seem longer than the clock.
  const left = Math.min(Date.parse(deadline) - serverNow(), 1000 * turnSeconds);
  say(clock, deadline ? timeLeft(left) : "");
}
