// The form that chooses a new game. Only its own button reads it, and it outlives a reload.

import { request } from "./api.js";
import { $, $$, element } from "./dom.js";
import * as saved from "./saved.js";
import { title } from "./words.js";

const form = $("#choices");
const fields = form.elements;
const keyOf = (name) => `noughts.${name}`;

/** Each variant by its name. */
export const variants = new Map();

export const options = (list) => list.map(({ name }) => element("option", { value: name }, title(name)));

export async function start() {
  const { results } = await request("GET", "/variants");
  for (const variant of results) variants.set(variant.name, variant);
  fields.variant.append(...options(results));
  ["variant", "mode", "mark", "turn_seconds"].forEach(restore);
  form.addEventListener("change", ({ target }) => {
    saved.set(keyOf(target.name), target.value);
    refresh();
  });
  refresh();
}

function restore(name) {
  const value = saved.get(keyOf(name));
  // Both a menu and a group of radio buttons list their choices.
  const isOffered = [...fields[name]].some((choice) => choice.value === value);
  if (isOffered) fields[name].value = value;
}

/** Only the fields that fit the mode. */
export function chosen() {
  const variant = fields.variant.value;
  const mode = fields.mode.value;
  const mark = fields.mark.value;
  if (mode === "computer") return { variant, mode, mark, difficulty: fields.difficulty.value };
  if (mode === "remote") return { variant, mode, mark, turn_seconds: Number(fields.turn_seconds.value) };
  return { variant, mode };
}

export function goToChoices(field = fields.variant) {
  form.scrollIntoView({ block: "center" });
  field.focus({ preventScroll: true });
}

/** Sets the form up for another game like this one, with the difficulty ready to change. */
export function goToDifficulty({ variant, you, difficulty }) {
  const like = { variant, mode: "computer", mark: you, difficulty };
  for (const [name, value] of Object.entries(like)) {
    saved.set(keyOf(name), value);
    restore(name);
  }
  refresh();
  goToChoices(fields.difficulty);
}

function refresh() {
  for (const part of $$("[data-modes]")) {
    part.hidden = !part.dataset.modes.includes(fields.mode.value);
  }
  const { description, difficulties } = variants.get(fields.variant.value);
  const wanted = saved.get(keyOf("difficulty")) ?? "easy";
  const difficulty = difficulties.find(({ name }) => name === wanted) ?? difficulties.at(-1);
  const listed = [...fields.difficulty.options].map((option) => option.value);
  const offered = difficulties.map(({ name }) => name);
  if (String(listed) !== String(offered)) fields.difficulty.replaceChildren(...options(difficulties));
  fields.difficulty.value = difficulty.name;
  $("#description").textContent = difficulty.description;
  $("#variant-description").textContent = description;
}
