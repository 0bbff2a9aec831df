// What each button at the table does.

import { act, actOnce, tell } from "./actions.js";
import { call } from "./api.js";
import { ask } from "./dialogs.js";
import { $, copy, onPress, say } from "./dom.js";
import { findStranger } from "./joining.js";
import { deleted } from "./live.js";
import { openMap } from "./map.js";
import { sceneChanged } from "./presses.js";
import { addressOfRound } from "./review.js";
import { openBlockOrReport } from "./safety.js";
import { showResult } from "./screen.js";
import { board, catchUp, game, play, send, startAfresh } from "./table.js";

const LONG_ROUND = 10; // Start Over asks first from this many marks, which classic never has.

async function restart() {
  const { id, round } = game;
  const wouldLoseMuch = !game.ending && game.moves.length >= LONG_ROUND;
  if (wouldLoseMuch && !(await ask("Wipe this round and start over?", "Start Over"))) return;
  if (game.id === id && game.round === round) await send("restart");
}

async function resign() {
  const { id, round } = game;
  if (!(await ask("Resign this round?", "Resign"))) return;
  // The opponent may have moved while the question was open, so a stale request is sent again.
  while (game.id === id && game.round === round && !game.ending) {
    const refusal = await send("resign");
    if (refusal?.code !== "stale_version") return;
  }
  tell("That round had already ended.");
}

/** Withdraws an invite, or stops looking for a stranger. */
async function cancel() {
  const { id } = game;
  deleted.add(id);
  try {
    await call("DELETE", `/games/${id}`);
  } catch (error) {
    if (error.code !== "not_found") {
      deleted.delete(id);
      if (!error.game) throw error;
      await catchUp();
      return tell("Too late: somebody has just joined. You can abort the round.");
    }
  }
  if (game.id === id) await startAfresh();
}

async function hint() {
  const { id } = game;
  await catchUp();
  if (game.id !== id || !game.legal_squares.length) return;
  const { version } = game;
  const { square, explanation } = await call("GET", `/games/${id}/hint`);
  if (game.id !== id || game.version !== version || board.pending !== undefined) return;
  board.highlight("hinted", [square]);
  if (board.aimed !== undefined) board.preview(square, "aimed");
  say($("#coach"), explanation);
}

function playAimedSquare() {
  play(board.aimed);
  board.focus();
}

function closeResult() {
  showResult(false);
  sceneChanged();
  board.focus();
}

function review() {
  location.hash = addressOfRound(game.id, game.round);
}

async function copyInvite() {
  await copy($("#invite-link"));
  say($("#coach"), "Link copied.");
}

const presses = {
  "#restart, #again": () => act(restart),
  "#another, #result-another": () => actOnce("new game", () => findStranger(game.variant)),
  "#undo": () => act(() => send("undo")),
  "#abort": () => act(() => send("abort")),
  "#decline, #result-decline": () => act(() => send("cancel-rematch")),
  "#resign": () => act(resign),
  "#cancel": () => actOnce("cancel", cancel),
  "#hint": () => actOnce("hint", hint),
  "#place": playAimedSquare,
  "#review, #result-review": review,
  "#result-close": closeResult,
  "#safety": () => openBlockOrReport(game.remote.opponent_player),
  "#open-map": () => openMap(game),
  "#copy": () => act(copyInvite),
};
for (const [selector, action] of Object.entries(presses)) {
  for (const button of document.querySelectorAll(selector)) {
    onPress(button, () => {
      if (game) action();
    });
  }
}
$("#result").addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeResult();
});
