// Modal dialogs. Each is made from a template, and leaves the page when it closes.

import { $, $$, clone, onPress } from "./dom.js";
import { sceneChanged } from "./presses.js";

/** Raises "change" when a dialog opens or closes. */
export const events = new EventTarget();

const openDialogs = () => $$("body > dialog[open]");

export const isAnyOpen = () => openDialogs().length > 0;

export function open(template) {
  const dialog = document.body.appendChild(clone(template));
  onPress($("[data-close]", dialog), () => dialog.close());
  dialog.addEventListener("close", () => {
    noteChange();
    dialog.remove();
  });
  dialog.showModal();
  noteChange();
  return dialog;
}

function noteChange() {
  // Nothing behind a modal dialog can be pressed, so the notices move into the topmost one.
  const topmost = openDialogs().at(-1);
  if (topmost) topmost.prepend($(".notices"));
  else $(".panel").before($(".notices"));
  sceneChanged();
  events.dispatchEvent(new Event("change"));
}

/** Calls `draw` at each "change" of these events, until the dialog closes. */
export function redrawWhileOpen(dialog, source, draw) {
  source.addEventListener("change", draw);
  dialog.addEventListener("close", () => source.removeEventListener("change", draw));
}

export function closeAll() {
  for (const dialog of openDialogs()) dialog.close();
}

/** Whether the player agrees. `verb` labels the button that does it. */
export function ask(question, verb) {
  const dialog = open("question-template");
  $("h2", dialog).textContent = question;
  $(".primary", dialog).textContent = verb;
  onPress($(".primary", dialog), () => dialog.close("yes"));
  return new Promise((answer) => dialog.addEventListener("close", () => answer(dialog.returnValue === "yes")));
}
