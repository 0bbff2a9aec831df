// Draws the table from the store's Game.

import * as blocks from "./blocks.js";
import { Board } from "./board.js";
import { setClock } from "./clocks.js";
import { $, $$, enable, isShown, linkTo, onlyThisMachine, say } from "./dom.js";
import { hasNewEnding, inviteOf, isChallengeToYou } from "./facts.js";
import { sceneChanged } from "./presses.js";
import * as store from "./store.js";
import * as table from "./table.js";
import { forgetKept, tap } from "./taps.js";
import { variants } from "./variants.js";
import * as words from "./words.js";

const CHANGING_BUTTONS = "#restart, #change-level, #decline, #hint, #undo, #abort, #resign";

export let board;

export function start() {
  board = new Board($("#board"), { onTap: (square) => tap(board, square), onAim: offerAimedSquare });
  board.draw({ board: "-".repeat(9), size: 3 });

  table.events.addEventListener("open", ({ detail }) => drawOpened(detail));
  table.events.addEventListener("sending", drawSending);
  blocks.events.addEventListener("change", drawWords);
  store.onChange(({ id, before, after }) => {
    if (id === table.gameId && after) drawChange(before, after);
  });
}

function offerAimedSquare(square) {
  $("#place").hidden = square === undefined;
}

function drawOpened({ replacesAnother }) {
  forgetKept(board);
  drawBoard();
  drawWords();
  sceneChanged();
  $("nav [data-view=play]").href = `#${table.addressOf(table.gameId)}`;
  if (replacesAnother) board.focus();
}

let unsentAsDrawn;

/** A change to another game must not disturb the aim or the hint in this one. */
function drawSending() {
  if (table.unsent.get(table.gameId) === unsentAsDrawn) return;
  drawBoard();
  drawWords();
}

function drawChange(before, game) {
  // After a restore, the same version can come about again with other moves.
  const isSamePlay = before?.version === game.version && before.updated_at === game.updated_at;
  if (isSamePlay) return drawWords();

  const hasJustEnded = hasNewEnding(before, game);
  const focused = document.activeElement;
  if (before?.status !== game.status || before.round !== game.round || game.ending) sceneChanged();
  drawBoard();
  drawWords();

  // The focus follows the game, unless the player is busy elsewhere on the page.
  const isAtTable = $(".table").contains(focused) && !focused.matches("input");
  if (isAtTable && (hasJustEnded || !isShown(focused))) refocus(game);
  if (before?.ending && !game.ending && focused === $("#restart")) board.focus();
}

function refocus(game) {
  const button = game.ending && $$(".table .tools button").find(isShown);
  (button || board).focus({ preventScroll: true });
}

/** The square of a move that is on its way. The feed may show the move before its answer comes. */
function pendingSquare(game) {
  const square = table.unsent.get(game.id)?.square;
  return game.legal_squares.includes(square) ? square : undefined;
}

function drawBoard() {
  const game = table.game();
  if (!game) return;
  const last = game.moves.at(-1);
  const pending = pendingSquare(game);
  unsentAsDrawn = table.unsent.get(game.id);
  board.draw(game);
  board.highlight("hinted", []);
  board.highlight("latest", last ? [last.square] : []);
  board.highlight("reply", last?.reason ? [last.square] : []);
  if (pending !== undefined) board.preview(pending, "pending");
}

function drawWords() {
  const game = table.game();
  if (!game) return;
  const isPending = pendingSquare(game) !== undefined;
  for (const [selector, text] of Object.entries({
    "#message": isPending ? words.pending(game) : words.headline(game),
    "#coach": words.commentary(game),
    "#seats": words.seats(game),
    "#rules": variants.get(game.variant)?.description ?? "",
    "#restart span": words.restarting(game),
    "#decline": game.remote?.rematch_offered_by === game.you ? "Withdraw" : "Decline",
    "#cancel span": words.cancellation(game),
    "#invite-code": inviteOf(game) ?? "",
  })) {
    say($(selector), text);
  }
  $("#safety").setAttribute("aria-label", blocks.has(game.remote?.opponent_player) ? "Unblock or Report" : "Block or Report");
  $("#message").dataset.side = game.turn ?? game.winner ?? "";
  $("#invite-link").value = inviteOf(game) ? linkTo(`invite=${inviteOf(game)}`) : "";
  $(".table").classList.toggle("remote", Boolean(game.remote));
  $(".table").dataset.variant = game.variant;
  setClock($("#clock"), game);
  drawButtons(game);
}

function drawButtons(game) {
  const { id, status, mode, remote, moves, ending, you } = game;
  const playing = status === "in_progress";
  const canAbort = playing && remote && moves.length < 2;
  // Only between strangers does the clock run before both have moved.
  const awaitsStranger = canAbort && remote.deadline;
  const canFindAnother = Boolean(ending && remote?.matched);
  const opponent = remote?.opponent_player;
  const canRematch = ending && opponent && !blocks.has(opponent) && remote.rematch_offered_by !== you;
  for (const [selector, shown] of Object.entries({
    "#another": canFindAnother,
    "#restart": !remote || canRematch,
    "#decline": remote?.rematch_offered_by,
    "#hint, #undo": playing && !remote,
    "#abort": canAbort,
    "#resign": playing && mode !== "local" && !awaitsStranger,
    "#accept": isChallengeToYou(game),
    "#cancel": status === "waiting",
    "#review": ending && ending !== "aborted",
    "#safety": opponent,
    "#change-level": mode === "computer",
    "#invite": inviteOf(game),
    "#invite .local-only": onlyThisMachine,
  })) {
    $$(selector).forEach((part) => (part.hidden = !shown));
  }
  const suggestsAnother = canFindAnother && !(canRematch && remote.rematch_offered_by);
  $("#another").classList.toggle("primary", suggestsAnother);
  $("#restart").classList.toggle("primary", Boolean(ending) && !suggestsAnother);
  $(".table").classList.toggle("ended", Boolean(ending));
  $$(CHANGING_BUTTONS).forEach((button) => enable(button, !table.unsent.has(id)));
  if (moves.every((move) => move.reason)) enable($("#undo"), false);
}
