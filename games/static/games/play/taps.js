// What a tap on a square of the table does.

import { act } from "./actions.js";
import { $, say } from "./dom.js";
import * as table from "./table.js";
import * as words from "./words.js";

/** Squares that were tapped in a game on this device, while the move before was on its way. */
let keptSquares = [];

/** `board` is the table's Board. */
export function tap(board, square) {
  const game = table.game();
  if (game?.status !== "in_progress" || game.board[square] !== "-") return;
  const unsent = table.unsent.get(game.id);
  if (unsent) {
    // The second of two people need not wait for the network.
    if (game.mode === "local" && unsent.square !== undefined) keep(board, square, unsent.square);
  } else if (!game.legal_squares.includes(square)) {
    say($("#coach"), words.whyClosed(game));
  } else if (board.needsAiming(square)) {
    board.preview(square, "aimed");
  } else {
    play(board, square);
  }
}

function keep(board, square, pendingSquare) {
  if (square === pendingSquare || keptSquares.includes(square)) return;
  keptSquares.push(square);
  board.highlight("kept", keptSquares);
}

export function play(board, square) {
  act(async () => {
    const id = table.gameId;
    const refusal = await table.send("moves", { square });
    if (id !== table.gameId) return;
    const squares = refusal ? [] : keptSquares;
    forgetKept(board);
    for (const kept of squares) tap(board, kept);
  });
}

export function forgetKept(board) {
  keptSquares = [];
  board.highlight("kept", []);
}
