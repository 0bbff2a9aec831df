// Modal dialogs. Each is a step in the history, and every way of closing one goes back by that step.

import { $, clone, onPress } from "./dom.js";
import * as navigation from "./navigation.js";
import { sceneChanged } from "./presses.js";

/** Raises "change" when a dialog opens or closes. */
export const events = new EventTarget();

const openDialogs = [];

export const count = () => openDialogs.length;

/** Makes a dialog from the template, and shows it at this address. */
export function open(template, address) {
  const isInTrail = navigation.trail[1 + count()] === address;
  if (!isInTrail) navigation.addDialog(address);
  const dialog = document.body.appendChild(clone(template));
  openDialogs.push(dialog);
  onPress($("[data-close]", dialog), () => close(dialog));
  dialog.addEventListener("cancel", (event) => {
    event.preventDefault();
    close(dialog);
  });
  // A browser may close a dialog without asking, as it does for a second Escape.
  dialog.addEventListener("close", () => close(dialog));
  dialog.showModal();
  noteChange();
  return dialog;
}

/** Closes the dialog, if it is the topmost. */
export async function close(dialog) {
  if (dialog === openDialogs.at(-1)) await navigation.back();
}

/** Only routes.js calls this, once the history has left the other dialogs. */
export function closeAllBut(kept) {
  for (const dialog of openDialogs.splice(kept).reverse()) {
    dialog.close();
    noteChange();
    dialog.remove();
  }
}

function noteChange() {
  // Nothing behind a modal dialog can be pressed, so the notices move into the topmost one.
  (openDialogs.at(-1) ?? $("main")).prepend($(".notices"));
  sceneChanged();
  events.dispatchEvent(new Event("change"));
}

/** Calls `draw` at each "change" of these events, until the dialog closes. */
export function redrawWhileOpen(dialog, source, draw) {
  source.addEventListener("change", draw);
  dialog.addEventListener("close", () => source.removeEventListener("change", draw));
}

/**
 * Closes the dialog when one of these buttons is pressed, and returns that button's answer.
 * `answers` has an answer for each button. If the dialog is closed in another way, this returns undefined.
 */
export async function waitForAnswer(dialog, answers) {
  let given;
  for (const [button, answer] of answers) {
    onPress(button, () => {
      given = answer;
      close(dialog);
    });
  }
  await new Promise((closed) => dialog.addEventListener("close", closed));
  return given;
}

/** Whether the player agrees. `verb` labels the button that does it. */
export async function ask(question, verb) {
  const dialog = open("question-template", "confirm");
  const agreeButton = $(".primary", dialog);
  $("h2", dialog).textContent = question;
  agreeButton.textContent = verb;
  const answer = await waitForAnswer(dialog, new Map([[agreeButton, "yes"]]));
  return answer === "yes";
}
