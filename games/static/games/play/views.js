// The four views, of which one is shown at a time, and their tabs.

import { $, $$ } from "./dom.js";
import { nameOf } from "./navigation.js";
import { sceneChanged } from "./presses.js";

const NAMES = ["play", "games", "puzzle", "you"];

/** Raises "change" when another view is shown. */
export const events = new EventTarget();
export let current;

/** Shows the view that has this address. Any address that names no other view is Play's. */
export function show(address) {
  const left = current;
  current = NAMES.includes(nameOf(address)) ? nameOf(address) : "play";
  if (current === left) return;
  for (const name of NAMES) $(`#${name}-view`).hidden = name !== current;
  for (const tab of $$("nav a")) tab.setAttribute("aria-current", tab.dataset.view === current ? "page" : "false");
  if (left) {
    focus();
    scrollTo(0, 0);
    sceneChanged();
  }
  events.dispatchEvent(new Event("change"));
}

/** Focuses the topmost dialog or else the view, for when whatever had the focus has gone. */
export function focus() {
  const target = $$("dialog [data-close]").at(-1) ?? $(`#${current}-view`);
  target.focus({ preventScroll: true });
}
