// Modal dialogs. Each is made from a template, and leaves the page when it closes.

import { $, clone, onPress } from "./dom.js";
import { sceneChanged } from "./presses.js";

// A dialog covers the page, so the notice of a game that waits for you moves into it.
const urgent = $("#urgent");

export function openDialog(template) {
  const dialog = document.body.appendChild(clone(template));
  onPress($("[data-close]", dialog), () => dialog.close());
  dialog.addEventListener("close", () => {
    ($("dialog:modal") ?? $(".notices")).append(urgent);
    dialog.remove();
    sceneChanged();
  });
  dialog.showModal();
  dialog.prepend(urgent);
  sceneChanged();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog:modal")) dialog.close();
}

/** Whether the player agrees. `verb` labels the button that does it. */
export function ask(question, verb) {
  const dialog = openDialog("question-template");
  $("h2", dialog).textContent = question;
  $(".primary", dialog).textContent = verb;
  onPress($(".primary", dialog), () => dialog.close("yes"));
  return new Promise((answer) => dialog.addEventListener("close", () => answer(dialog.returnValue === "yes")));
}
