// What each button at the table does.

import { act, actOnce, tell } from "./actions.js";
import { call } from "./api.js";
import { accept } from "./challenges.js";
import { openNewGame, remember } from "./choices.js";
import { ask } from "./dialogs.js";
import { pickDifficulty } from "./difficulty.js";
import { $, copy, onPress, say } from "./dom.js";
import { findStranger } from "./joining.js";
import { addressOfRound, openReview } from "./review.js";
import { openBlockOrReport } from "./safety.js";
import { board } from "./screen.js";
import * as table from "./table.js";
import { play } from "./taps.js";

const LONG_ROUND = 10; // Start Over asks first from this many marks, which classic never has.

/** Each is called with the game on the table. */
const PRESSES = {
  "#restart": (game) => act(() => restart(game)),
  "#another": (game) => actOnce("new game", () => findStranger(game.variant, game.remote.turn_seconds)),
  "#undo": () => act(() => table.send("undo")),
  "#abort": () => act(() => table.send("abort")),
  "#decline": () => act(() => table.send("cancel-rematch")),
  "#resign": (game) => act(() => resign(game)),
  "#accept": accept,
  "#cancel": (game) => actOnce("cancel", () => cancel(game)),
  "#hint": (game) => actOnce("hint", () => hint(game)),
  "#place": playAimedSquare,
  "#review": (game) => act(() => openReview(addressOfRound(game.id, game.round))),
  "#safety": (game) => openBlockOrReport(game.remote.opponent_player, game.id),
  "#change-level": (game) => act(() => changeDifficulty(game)),
  "#copy": () => act(copyInvite),
};

export function start() {
  for (const [selector, action] of Object.entries(PRESSES)) {
    onPress($(selector), () => {
      if (table.game()) action(table.game());
    });
  }
  onPress($("#open-new-game"), () => act(openNewGame));
}

const isStillOnTable = ({ id, round }) => table.gameId === id && table.game()?.round === round;

async function restart(game, fields) {
  const wouldLoseMuch = !game.ending && game.moves.length >= LONG_ROUND;
  // Play This Square is just above this button, so the press may have been meant for that.
  const mayBeASlip = board.aimed !== undefined && game.moves.length > 0;
  if ((wouldLoseMuch || mayBeASlip) && !(await ask("Wipe this round and start over?", "Start Over"))) return;
  if (isStillOnTable(game)) await table.send("restart", fields);
}

async function changeDifficulty(game) {
  const difficulty = await pickDifficulty(game);
  if (!difficulty) return;
  remember("difficulty", difficulty);
  await restart(game, { difficulty });
}

async function resign(game) {
  if (!(await ask("Resign this round?", "Resign"))) return;
  // The opponent may have moved while the question was open, so a stale request is sent again.
  while (isStillOnTable(game) && !table.game().ending) {
    tell("");
    const refusal = await table.send("resign");
    if (refusal?.code !== "stale_version") return;
  }
  tell("That round had already ended.");
}

/** Withdraws an invite, withdraws or declines a challenge, or stops looking for a stranger. */
async function cancel({ id }) {
  try {
    await table.discard(id);
  } catch (error) {
    if (!error.game) throw error;
    return tell("Too late: somebody has just joined. You can abort the round.");
  }
  if (table.gameId === id) await table.openPrevious();
}

async function hint({ id }) {
  await table.catchUp();
  const game = table.game();
  if (game?.id !== id || !game.legal_squares.length) return;
  const { square, explanation } = await call("GET", `/games/${id}/hint`);
  if (table.game() !== game || table.unsent.has(id)) return;
  board.highlight("hinted", [square]);
  if (board.aimed !== undefined) board.preview(square, "aimed");
  say($("#coach"), explanation);
}

function playAimedSquare() {
  play(board, board.aimed);
  board.focus();
}

async function copyInvite() {
  await copy($("#invite-link"));
  say($("#coach"), "Link copied.");
}
