// Sending a challenge, and answering one. A challenge that waits is a Game like any other.

import { actOnce, inform } from "./actions.js";
import { options, variants } from "./choices.js";
import * as dialogs from "./dialogs.js";
import { $, element, onPress, onSubmit } from "./dom.js";
import { isChallengeFromYou } from "./facts.js";
import { goToTable } from "./screen.js";
import * as store from "./store.js";
import * as table from "./table.js";
import * as words from "./words.js";

export function start() {
  store.onChange(({ id, before, after }) => {
    const isAccepted = before && isChallengeFromYou(before) && after?.status === "in_progress";
    // A challenge that is not on the table gets a notice instead.
    if (isAccepted && id === table.gameId) inform(words.acceptance(after));
  });
}

/** Returns the dialog. */
export function openChallengeForm(opponent) {
  const dialog = dialogs.open("challenge-template");
  const form = $("form", dialog);
  const { variant, turn_seconds } = form.elements;
  $("bdi", dialog).textContent = words.playerName(opponent);
  variant.append(...options([...variants.values()]));
  variant.value = $("#variant").value;
  turn_seconds.append(...[...$("#turn-seconds").options].map((option) => option.cloneNode(true)));
  turn_seconds.value = $("#turn-seconds").value;
  onSubmit(form, (fields) => actOnce("challenge", () => send(opponent, fields)));
  return dialog;
}

async function send(opponent, { variant, turn_seconds, mark }) {
  const terms = { variant: variant.value, turn_seconds: Number(turn_seconds.value), mark: mark.value };
  try {
    // The limit on challenges can last an hour, and the player would not expect one to be sent then.
    show(await store.create({ mode: "remote", opponent_id: opponent.id, ...terms }, { stopsAtLimit: true }));
  } catch (error) {
    if (error.code === "not_found") dialogs.closeAll();
    if (error.code !== "already_challenged") throw new Error(words.whyNoChallenge(error));
    show(error.game);
    inform(isChallengeFromYou(error.game) ? "You have challenged them already." : "They have challenged you first.");
  }
}

function show(game) {
  dialogs.closeAll();
  table.open(game);
  goToTable();
}

export function accept({ id, remote }) {
  actOnce("answer", async () => {
    try {
      show(await store.ask("POST", "/games/join", { body: { invite: remote.invite } }));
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
    if (table.gameId === id) await table.startAfresh();
    $("#message").focus({ preventScroll: true });
  });
}

/** The two buttons of a notice. */
export function answerButtons(game) {
  return Object.entries({ Accept: accept, Decline: decline }).map(([label, answer]) => {
    const button = element("button", { className: "answer" }, label);
    button.dataset.key = `${label} ${game.id}`;
    onPress(button, () => answer(game));
    return button;
  });
}
