// Draws the table from one Game.

import { serverNow } from "./api.js";
import { variants } from "./choices.js";
import { $, enable, linkTo, onlyThisMachine, say } from "./dom.js";
import * as words from "./words.js";

let ticking;

export function drawGame(game, board) {
  const last = game.moves.at(-1);
  board.draw(game);
  board.highlight("hinted", []);
  board.highlight("latest", last ? [last.square] : []);
  board.highlight("reply", last?.reason ? [last.square] : []);

  for (const [selector, text] of Object.entries({
    "#message, #result-title": game.message,
    "#coach, #result-detail": words.commentary(game),
    "#seats": words.seats(game),
    "#rules": variants.get(game.variant)?.description ?? "",
    "#restart": game.remote ? "Rematch" : "Start Over",
    "#again": game.remote ? "Rematch" : "Play Again",
    "#decline, #result-decline": game.remote?.rematch_offered_by === game.you ? "Withdraw" : "Decline",
    "#cancel": game.remote?.invite ? "Withdraw Invite" : "Stop Looking",
    "#invite-code": game.remote?.invite ?? "",
  })) {
    document.querySelectorAll(selector).forEach((part) => say(part, text));
  }
  $("#message").dataset.side = game.turn ?? game.winner ?? "";
  $("#invite-link").value = game.remote?.invite ? linkTo(`invite=${game.remote.invite}`) : "";
  $(".table").classList.toggle("remote", Boolean(game.remote));
  drawButtons(game);
  runClock(game.remote?.deadline);
}

function drawButtons({ status, mode, remote, moves, ending, you }) {
  const playing = status === "in_progress";
  for (const [selector, shown] of Object.entries({
    "#restart, #again": !remote || (ending && remote.opponent_player && remote.rematch_offered_by !== you),
    "#decline, #result-decline": remote?.rematch_offered_by,
    "#hint, #undo": playing && !remote,
    "#abort": playing && remote && moves.length < 2,
    "#resign": playing && mode !== "local",
    "#cancel": status === "waiting",
    "#review, #result-review": ending && ending !== "aborted",
    "#safety": remote?.opponent_player,
    "#invite": remote?.invite,
    "#invite .local-only": onlyThisMachine,
  })) {
    document.querySelectorAll(selector).forEach((part) => (part.hidden = !shown));
  }
  enable($("#undo"), moves.some((move) => !move.reason));
}

/** Not modal: it takes the buttons' place, so it hides no part of the board. */
export function showResult(shown) {
  $("#result").open = shown;
}

function runClock(deadline) {
  clearInterval(ticking);
  const tick = () => say($("#clock"), deadline ? words.timeLeft(Date.parse(deadline) - serverNow()) : "");
  tick();
  if (deadline) ticking = setInterval(tick, 250);
}
