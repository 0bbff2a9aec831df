// Draws the table from one Game. `unsent` is the change that the server has yet to answer, if any.

import { savedList } from "./api.js";
import { variants } from "./choices.js";
import { setClock } from "./clocks.js";
import { $, enable, linkTo, onlyThisMachine, say } from "./dom.js";
import * as words from "./words.js";

const CHANGING_BUTTONS = "#restart, #again, #decline, #result-decline, #hint, #undo, #abort, #resign";

// A Game says that it is between strangers only in its first round, by being rated.
const strangersGames = savedList("noughts.strangers");

const all = (selector) => document.querySelectorAll(selector);

/** The square of a move that is on its way. The inbox may show the move before its answer comes. */
function pendingSquare(game, unsent) {
  return game.legal_squares.includes(unsent?.square) ? unsent.square : undefined;
}

export function drawBoard(game, board, unsent) {
  const last = game.moves.at(-1);
  const pending = pendingSquare(game, unsent);
  board.draw(game);
  board.highlight("hinted", []);
  board.highlight("latest", last ? [last.square] : []);
  board.highlight("reply", last?.reason ? [last.square] : []);
  if (pending !== undefined) board.preview(pending, "pending");
}

export function drawWords(game, unsent) {
  const isPending = pendingSquare(game, unsent) !== undefined;
  if (game.remote?.rated && !strangersGames.has(game.id)) strangersGames.add(game.id);
  const rematch = strangersGames.has(game.id) ? "Unrated Rematch" : "Rematch";
  for (const [selector, text] of Object.entries({
    "#message": isPending ? words.pending(game) : game.message,
    "#result-title": game.message,
    "#coach, #result-detail": words.commentary(game),
    "#seats": words.seats(game),
    "#rules": variants.get(game.variant)?.description ?? "",
    "#restart": game.remote ? rematch : "Start Over",
    "#again": game.remote ? rematch : "Play Again",
    "#decline, #result-decline": game.remote?.rematch_offered_by === game.you ? "Withdraw" : "Decline",
    "#cancel": game.remote?.invite ? "Withdraw Invite" : "Stop Looking",
    "#invite-code": game.remote?.invite ?? "",
  })) {
    all(selector).forEach((part) => say(part, text));
  }
  $("#message").dataset.side = game.turn ?? game.winner ?? "";
  $("#invite-link").value = game.remote?.invite ? linkTo(`invite=${game.remote.invite}`) : "";
  $(".table").classList.toggle("remote", Boolean(game.remote));
  setClock($("#clock"), game.remote?.deadline);
  drawButtons(game, unsent);
}

function drawButtons({ id, status, mode, remote, moves, ending, you, size }, unsent) {
  const playing = status === "in_progress";
  const canAbort = playing && remote && moves.length < 2;
  // Only between strangers does the clock run before both have moved.
  const awaitsStranger = canAbort && remote.deadline;
  const canFindAnother = Boolean(ending) && strangersGames.has(id);
  for (const [selector, shown] of Object.entries({
    "#another, #result-another": canFindAnother,
    "#restart, #again": !remote || (ending && remote.opponent_player && remote.rematch_offered_by !== you),
    "#decline, #result-decline": remote?.rematch_offered_by,
    "#hint, #undo": playing && !remote,
    "#abort": canAbort,
    "#resign": playing && mode !== "local" && !awaitsStranger,
    "#cancel": status === "waiting",
    "#review, #result-review": ending && ending !== "aborted",
    "#safety": remote?.opponent_player,
    "#invite": remote?.invite,
    "#invite .local-only": onlyThisMachine,
  })) {
    all(selector).forEach((part) => (part.hidden = !shown));
  }
  $("#again").classList.toggle("primary", !canFindAnother);
  $("#restart").classList.toggle("apart", playing && size > 3);
  all(CHANGING_BUTTONS).forEach((button) => enable(button, !unsent));
  if (moves.every((move) => move.reason)) enable($("#undo"), false);
}

/** Not modal: it takes the buttons' place, so it hides no part of the board. */
export function showResult(shown) {
  $("#result").open = shown;
}
