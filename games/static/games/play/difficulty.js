// The dialog that changes the difficulty of the game on the table.

import * as dialogs from "./dialogs.js";
import { $, element } from "./dom.js";
import { variants } from "./variants.js";
import { title } from "./words.js";

/** Returns the name of the difficulty that the player picks, or undefined if they pick none. */
export function pickDifficulty(game) {
  const dialog = dialogs.open("difficulty-template", "change-difficulty");
  const answers = new Map();
  for (const { name, description } of variants.get(game.variant).difficulties) {
    const button = element("button", {}, title(name), element("small", {}, description));
    $(".levels", dialog).append(button);
    button.setAttribute("aria-current", name === game.difficulty);
    if (name === game.difficulty) button.focus();
    answers.set(button, name);
  }
  return dialogs.waitForAnswer(dialog, answers);
}
