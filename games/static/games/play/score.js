// Your score, in all and in each variant.

import { act, refresher } from "./actions.js";
import { call } from "./api.js";
import { ask } from "./dialogs.js";
import { $, element, fill, onPress, say } from "./dom.js";
import * as words from "./words.js";

export function start() {
  onPress($("#reset"), reset);
}

export const refresh = refresher(async () => {
  const scores = await call("GET", "/scores");
  for (const name of ["played", "wins", "losses", "draws"]) say($(`#${name}`), String(scores[name]));
  fill($("#variant-scores"), scores.by_variant.map((score) => element("li", {}, words.variantScore(score))));
});

async function reset() {
  if (!(await ask("Reset your score to zero?", "Reset"))) return;
  act(() => call("POST", "/scores/reset").then(refresh));
}
