// Every clock on the page is an element with a `data-deadline`.

import { serverNow } from "./api.js";
import { $$, say } from "./dom.js";
import { timeLeft } from "./words.js";

export function start() {
  setInterval(() => $$("[data-deadline]").forEach(draw), 250);
}

/** With no deadline the clock is empty. */
export function setClock(clock, deadline) {
  clock.dataset.deadline = deadline ?? "";
  draw(clock);
  return clock;
}

function draw(clock) {
  const { deadline } = clock.dataset;
  say(clock, deadline ? timeLeft(Date.parse(deadline) - serverNow()) : "");
}

