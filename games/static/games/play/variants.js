// The games on offer, and the menus that choose their terms.

import { request } from "./api.js";
import { element } from "./dom.js";
import { duration, title } from "./words.js";

export const MINUTE = 60;
export const DAY = 86_400;
const CLOCKS = [15, MINUTE, 10 * MINUTE, DAY];

/** Each variant by its name. */
export const variants = new Map();

export async function load() {
  const { results } = await request("GET", "/variants");
  for (const variant of results) variants.set(variant.name, variant);
}

export const options = (list) => [...list].map(({ name }) => element("option", { value: name }, title(name)));

export function clockOptions(selectedSeconds) {
  const option = (value) => element("option", { value, selected: value === selectedSeconds }, duration(value));
  return CLOCKS.map(option);
}
