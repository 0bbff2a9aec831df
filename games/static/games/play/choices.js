// The dialog that chooses a new game. Its choices outlive a reload.

import { actOnce } from "./actions.js";
import * as dialogs from "./dialogs.js";
import { $, $$, onSubmit } from "./dom.js";
import { join, newGame } from "./joining.js";
import { showQueues } from "./queues.js";
import * as saved from "./saved.js";
import { MINUTE, clockOptions, options, variants } from "./variants.js";

const keyOf = (name) => `noughts.${name}`;

export const remember = (name, value) => saved.set(keyOf(name), value);

export function openNewGame() {
  const dialog = dialogs.open("new-game-template", "new-game");
  const form = $("#choices", dialog);
  const fields = form.elements;
  fields.variant.append(...options(variants.values()));
  fields.turn_seconds.append(...clockOptions(MINUTE));
  for (const name of ["variant", "mode", "mark", "turn_seconds"]) restore(fields, name);
  draw(dialog, fields);

  form.addEventListener("change", ({ target }) => {
    remember(target.name, target.value);
    draw(dialog, fields);
  });
  onSubmit(form, () => actOnce("new game", () => newGame(chosen(fields))));
  onSubmit($("#join", dialog), ({ code }) => actOnce("join", () => join(code.value)));
  showQueues(dialog);
}

function restore(fields, name) {
  const value = saved.get(keyOf(name));
  // Both a menu and a group of radio buttons list their choices.
  const isOffered = [...fields[name]].some((choice) => choice.value === value);
  if (isOffered) fields[name].value = value;
}

/** Only the fields that fit the mode. */
function chosen(fields) {
  const variant = fields.variant.value;
  const mode = fields.mode.value;
  const mark = fields.mark.value;
  if (mode === "computer") return { variant, mode, mark, difficulty: fields.difficulty.value };
  if (mode === "remote") return { variant, mode, mark, turn_seconds: Number(fields.turn_seconds.value) };
  return { variant, mode };
}

function draw(dialog, fields) {
  for (const part of $$("[data-modes]", dialog)) {
    part.hidden = !part.dataset.modes.includes(fields.mode.value);
  }
  const { description, difficulties } = variants.get(fields.variant.value);
  const wanted = saved.get(keyOf("difficulty")) ?? "easy";
  const difficulty = difficulties.find(({ name }) => name === wanted) ?? difficulties.at(-1);
  const listed = [...fields.difficulty.options].map((option) => option.value);
  const offered = difficulties.map(({ name }) => name);
  if (String(listed) !== String(offered)) fields.difficulty.replaceChildren(...options(difficulties));
  fields.difficulty.value = difficulty.name;
  $("#description", dialog).textContent = difficulty.description;
  $("#variant-description", dialog).textContent = description;
}
