// Draws the screen from one Game.

import { serverNow } from "./api.js";
import { $, enable, say } from "./dom.js";
import * as words from "./words.js";

let ticking;

export function drawGame(game, board) {
  const { remote, status } = game;
  const playing = status === "in_progress";
  const last = game.moves.at(-1);

  board.draw(game);
  board.highlight("hinted", []);
  board.highlight("reply", last?.reason ? [last.square] : []);
  say($("#message"), game.message);
  $("#message").dataset.side = game.turn ?? game.winner ?? "";
  say($("#seats"), words.seats(game));
  say($("#coach"), words.commentary(game));

  const canRematch = Boolean(remote?.opponent_player && game.ending);
  $("#again").textContent = canRematch ? "Rematch" : "Play Again";
  $("#restart").textContent = canRematch ? "Rematch" : "Start Over";
  enable($("#restart"), !canRematch || remote.rematch_offered_by !== game.you);
  enable($("#hint"), game.legal_squares.length > 0);
  enable($("#undo"), game.moves.some((move) => !move.reason));
  $("#hint").hidden = !playing;
  $("#undo").hidden = !playing || Boolean(remote);
  $("#resign").hidden = !playing || game.mode === "local";
  $("#review").hidden = $("#result-review").hidden = !game.ending || !last;

  $("#invite").hidden = !remote?.invite;
  $("#invite-code").textContent = remote?.invite ?? "";
  // A fragment is never sent to the server, so the invite stays out of its logs.
  $("#invite-link").value = remote?.invite ? `${location.origin}/#invite=${remote.invite}` : "";

  runClock(remote?.deadline);
}

export function drawResult(game) {
  $("#result-title").textContent = game.message;
  $("#result-title").dataset.side = game.winner ?? "";
  $("#result-detail").textContent = game.remote?.rematch_offered_by ? words.commentary(game) : words.outcome(game);
}

export function drawScores(scores) {
  for (const name of ["played", "wins", "losses", "draws"]) $(`#${name}`).textContent = scores[name];
}

function runClock(deadline) {
  clearInterval(ticking);
  const tick = () => say($("#clock"), deadline ? words.timeLeft(Date.parse(deadline) - serverNow()) : "");
  tick();
  if (deadline) ticking = setInterval(tick, 250);
}
