// The form that chooses a new game. Only its own button reads it.

import { request, saved } from "./api.js";
import { $, element } from "./dom.js";
import { title } from "./words.js";

const DIFFICULTY = "noughts.difficulty";

const form = $("#choices");
const fields = form.elements;

/** Each variant by its name. */
export const variants = new Map();

export const options = (list) => list.map(({ name }) => element("option", { value: name }, title(name)));

export async function loadVariants() {
  const { results } = await request("GET", "/variants");
  for (const variant of results) variants.set(variant.name, variant);
  fields.variant.append(...options(results));
  refresh();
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

function refresh() {
  for (const part of document.querySelectorAll("[data-modes]")) {
    part.hidden = !part.dataset.modes.includes(fields.mode.value);
  }
  const { description, difficulties } = variants.get(fields.variant.value);
  const wanted = saved.get(DIFFICULTY) ?? "easy";
  const difficulty = difficulties.find(({ name }) => name === wanted) ?? difficulties.at(-1);
  const listed = [...fields.difficulty.options].map((option) => option.value);
  const offered = difficulties.map(({ name }) => name);
  if (String(listed) !== String(offered)) fields.difficulty.replaceChildren(...options(difficulties));
  fields.difficulty.value = difficulty.name;
  $("#description").textContent = difficulty.description;
  $("#variant-description").textContent = description;
}

fields.difficulty.addEventListener("change", () => saved.set(DIFFICULTY, fields.difficulty.value));
form.addEventListener("change", refresh);
