// Sending a challenge, and answering one. A challenge that waits is a Game like any other.

import { actOnce, inform } from "./actions.js";
import * as dialogs from "./dialogs.js";
import { $, element, onPress, onSubmit } from "./dom.js";
import { isChallengeFromYou } from "./facts.js";
import { sceneChanged } from "./presses.js";
import * as store from "./store.js";
import * as table from "./table.js";
import { gameInView } from "./unread.js";
import { DAY, clockOptions, options, variants } from "./variants.js";
import * as views from "./views.js";
import * as words from "./words.js";

export function start() {
  store.onChange(({ before, after }) => {
    const isAccepted = before && isChallengeFromYou(before) && after?.status === "in_progress";
    // A challenge that is not in view is news instead.
    if (isAccepted && after === gameInView()) inform(words.acceptance(after));
  });
}

/** Returns the dialog. */
export function openChallengeForm(opponent) {
  const dialog = dialogs.open("challenge-template", "challenge");
  const form = $("form", dialog);
  const { variant, turn_seconds } = form.elements;
  $("bdi", dialog).textContent = words.playerName(opponent);
  variant.append(...options(variants.values()));
  // The answer may come hours later, so a short clock would run out while the challenger is away.
  turn_seconds.append(...clockOptions(DAY));
  onSubmit(form, (fields) => actOnce("challenge", () => send(dialog, opponent, fields)));
  return dialog;
}

async function send(dialog, opponent, { variant, turn_seconds, mark }) {
  const terms = { variant: variant.value, turn_seconds: Number(turn_seconds.value), mark: mark.value };
  try {
    // The limit on challenges can last an hour, and the player would not expect one to be sent then.
    table.open(await store.create({ mode: "remote", opponent_id: opponent.id, ...terms }, { stopsAtLimit: true }));
  } catch (error) {
    if (error.code === "not_found") await dialogs.close(dialog);
    if (error.code !== "already_challenged") throw new Error(words.whyNoChallenge(error));
    table.open(error.game);
    inform(isChallengeFromYou(error.game) ? "You have challenged them already." : "They have challenged you first.");
  }
}

export function accept({ id, remote }) {
  actOnce("answer", async () => {
    try {
      table.open(await store.ask("POST", "/games/join", { body: { invite: remote.invite } }));
    } catch (error) {
      if (error.code !== "not_found") throw new Error(words.whyNoChallenge(error));
      store.remove(id);
      inform(words.CHALLENGE_GONE);
    }
  });
}

function decline({ id }) {
  actOnce("answer", async () => {
    await table.discard(id);
    sceneChanged(); // The next challenge's buttons slide under the pointer.
    if (table.gameId === id) await table.openPrevious();
    views.focus();
  });
}

/** The two buttons of a challenge's row. */
export function answerButtons(game) {
  const buttons = Object.entries({ Accept: accept, Decline: decline }).map(([label, answer]) => {
    const button = element("button", { className: answer === accept ? "primary" : "" }, label);
    button.dataset.key = `${label} ${game.id}`;
    onPress(button, () => answer(game));
    return button;
  });
  return element("div", { className: "actions" }, ...buttons);
}
