// Steps through a finished round of any variant, with the verdict on each move.

import { call, request } from "./api.js";
import * as blocks from "./blocks.js";
import { Board } from "./board.js";
import * as dialogs from "./dialogs.js";
import { $, element, enable, fill, onPress, say } from "./dom.js";
import { safetyButton } from "./safety.js";
import * as words from "./words.js";

const MAX_STEP_BUTTONS = 9; // A longer round has a button for each mistake and its turning point only.

export const addressOfRound = (gameId, number) => `round=${gameId}/${number}`;

/** Whether you resigned or ran out of time where the service can prove that you would have won. */
async function gaveUpAWin(round) {
  const gaveUp = ["resignation", "timeout"].includes(round.ending) && round.winner !== round.you;
  if (!gaveUp) return false;
  if (round.variant === "classic") {
    const { turn, value } = await request("GET", `/positions/${round.board}`);
    return value === (turn === round.you ? "win" : "loss");
  }
  const last = round.moves.at(-1);
  if (last && last.mark !== round.you && last.reason?.startsWith("allow_")) return true;
  return round.moves.findLast((move) => move.mark === round.you)?.reason === "force_win";
}

/** The small board that the reply to move `count` had to be in. It is null if there was none. */
function nextBoard({ moves }, count) {
  const hasReply = count > 0 && count < moves.length;
  return hasReply ? moves[count - 1].next_board : null;
}

/** What `Board.draw` needs, after the first `count` moves. */
function positionAfter(round, count) {
  const cells = Array(round.size ** 2).fill("-");
  for (const { square, mark } of round.moves.slice(0, count)) cells[square] = mark;
  const allOpen = round.small_boards && "-".repeat(round.small_boards.length);
  return {
    board: cells,
    size: round.size,
    small_boards: round.moves[count - 1]?.small_boards ?? allOpen,
    next_board: nextBoard(round, count),
    winning_lines: count === round.moves.length ? round.winning_lines : [],
  };
}

function betterSquare({ better_square, explanation }, size) {
  const place = words.thePlace(better_square, size);
  const isNamedAlready = explanation.toLowerCase().includes(place);
  return isNamedAlready ? " The better square is outlined." : ` Better: ${place}, outlined.`;
}

function verdict(move, size, forcedBoard) {
  if (!move) return ["The board is empty."];
  const taken = `${move.mark} takes ${words.thePlace(move.square, size)}`;
  const parts = [element("strong", {}, move.mistake ? `${taken}: a mistake. ` : `${taken}. `), move.explanation ?? ""];
  if (move.mistake) parts.push(betterSquare(move, size));
  if (move.turning_point) parts.push(" This is the turning point.");
  if (forcedBoard !== null) parts.push(` The reply must be in the ${words.SQUARES[forcedBoard]} board.`);
  return parts;
}

/** Opens the dialog for a round's address. If the round cannot be read, it closes again and throws. */
export async function openReview(address) {
  const dialog = dialogs.open("review-template", address);
  const [gameId, number] = address.replace("round=", "").split("/");
  dialog.setAttribute("aria-busy", true);
  try {
    const round = await call("GET", `/games/${encodeURIComponent(gameId)}/rounds/${Number(number)}`);
    const wasWinning = await gaveUpAWin(round);
    dialog.removeAttribute("aria-busy");
    if (dialog.open) showRound(dialog, round, wasWinning);
  } catch (error) {
    await dialogs.close(dialog);
    throw error.code === "not_found" ? new Error("That round is not one of yours, or is no longer kept.") : error;
  }
}

function showRound(dialog, round, wasWinning) {
  const { moves } = round;
  const board = new Board($(".board", dialog));
  const slider = $("input", dialog);
  const stepButtons = new Map();

  $("h2", dialog).textContent = `Round ${round.number}: ${words.result(round)}`;
  const regret = wasWinning ? " You gave up a won position." : "";
  const noMistake = moves.length && !moves.some((move) => move.mistake) ? " No mistake was proved." : "";
  function drawOpponent() {
    say($(".outcome", dialog), `${words.heading(round)}. ${words.outcome(round)}${regret}${noMistake}`);
    fill($(".opponent", dialog), [safetyButton(round.opponent_player, round.game_id)].filter(Boolean));
  }
  drawOpponent();
  dialogs.redrawWhileOpen(dialog, blocks.events, drawOpponent);

  slider.max = moves.length;
  moves.forEach((move, index) => {
    if (moves.length > MAX_STEP_BUTTONS && !move.mistake && !move.turning_point) return;
    const button = element("button", { className: move.mistake ? "mistake" : "" }, index + 1);
    const notes = [move.mistake && "a mistake", move.turning_point && "the turning point"].filter(Boolean);
    button.setAttribute("aria-label", [`Move ${index + 1}`, ...notes].join(", "));
    onPress(button, () => show(index + 1));
    stepButtons.set(index + 1, button);
    $(".steps", dialog).append(element("li", {}, button));
  });

  /** Shows the board after `count` moves. */
  function show(count) {
    if (count < 0 || count > moves.length) return;
    const move = moves[count - 1];
    board.draw(positionAfter(round, count));
    board.highlight("latest", move ? [move.square] : []);
    board.highlight("mistake", move?.mistake ? [move.square] : []);
    board.highlight("hinted", move?.mistake ? [move.better_square] : []);
    board.container.setAttribute("aria-label", `The board after move ${count} of ${moves.length}`);
    slider.value = count;
    $("output", dialog).textContent = `${count} / ${moves.length}`;
    for (const [step, button] of stepButtons) button.setAttribute("aria-current", step === count);
    stepButtons.get(count)?.scrollIntoView({ block: "nearest", inline: "center" });
    enable($("[data-step='-1']", dialog), count > 0);
    enable($("[data-step='1']", dialog), count < moves.length);
    $(".verdict", dialog).replaceChildren(...verdict(move, round.size, nextBoard(round, count)));
  }

  slider.addEventListener("input", () => show(Number(slider.value)));
  for (const button of dialog.querySelectorAll("[data-step]")) {
    onPress(button, () => show(Number(slider.value) + Number(button.dataset.step)));
  }
  dialog.addEventListener("keydown", (event) => {
    const current = Number(slider.value);
    const wanted = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: moves.length }[event.key];
    if (wanted === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    show(wanted);
  });

  const turningPoint = moves.findIndex((move) => move.turning_point);
  show(turningPoint === -1 || wasWinning ? moves.length : turningPoint + 1);
}
