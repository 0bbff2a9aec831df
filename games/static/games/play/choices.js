// The form that chooses the next game.

import { $, element } from "./dom.js";
import { title } from "./words.js";

const form = $("#choices");
const fields = form.elements;
let difficulties = [];

export function listDifficulties(list) {
  difficulties = list;
  fields.difficulty.append(...list.map(({ name }) => element("option", { value: name }, title(name))));
  refresh();
}

export function showChoicesOf(game) {
  fields.mode.value = game.mode;
  if (game.difficulty) fields.difficulty.value = game.difficulty;
  if (game.you) fields.mark.value = game.you;
  refresh();
}

/** The body for createGame, with only the fields that fit the mode. */
export function chosen() {
  const [mode, mark] = [fields.mode.value, fields.mark.value];
  if (mode === "computer") return { mode, mark, difficulty: fields.difficulty.value || undefined };
  return mode === "remote" ? { mode, mark, turn_seconds: Number(fields.turn_seconds.value) } : { mode };
}

function refresh() {
  for (const part of document.querySelectorAll("[data-modes]")) {
    part.hidden = !part.dataset.modes.includes(fields.mode.value);
  }
  const difficulty = difficulties.find(({ name }) => name === fields.difficulty.value);
  $("#description").textContent = difficulty?.description ?? "";
}

form.addEventListener("change", refresh);
