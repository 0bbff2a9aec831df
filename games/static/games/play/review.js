// Steps through a finished classic round with the coach's verdict on each move.

import { request } from "./api.js";
import { Board } from "./board.js";
import { openDialog } from "./dialogs.js";
import { $, element, enable, onPress } from "./dom.js";
import { SQUARES, outcome } from "./words.js";

export async function openReview(round) {
  const paths = [`/reviews/${round.squares}`, `/positions/${round.board}`];
  const [{ moves }, { winning_lines }] = await Promise.all(paths.map((path) => request("GET", path)));
  const dialog = openDialog("review-template");
  $(".outcome", dialog).textContent = outcome(round);
  const board = new Board($(".board", dialog));
  const steps = moves.map((move, index) => {
    const button = element("button", { className: move.mistake ? "mistake" : "" }, index + 1);
    button.setAttribute("aria-label", `Move ${index + 1}${move.mistake ? ", a mistake" : ""}`);
    onPress(button, () => show(index));
    return button;
  });
  $(".steps", dialog).append(...steps.map((button) => element("li", {}, button)));
  let current;

  function show(index) {
    current = index;
    const { mark, square, mistake, safe_squares, explanation } = moves[index];
    const cells = Array(SQUARES.length).fill("-");
    for (const move of moves.slice(0, index + 1)) cells[move.square] = move.mark;

    board.draw({ board: cells, size: 3, winning_lines: index === moves.length - 1 ? winning_lines : [] });
    board.highlight("latest", [square]);
    board.highlight("mistake", mistake ? [square] : []);
    board.highlight("hinted", mistake ? safe_squares : []);
    board.container.setAttribute("aria-label", `The board after move ${index + 1}`);
    steps.forEach((button, step) => button.setAttribute("aria-current", step === index));
    enable($("[data-step='-1']", dialog), index > 0);
    enable($("[data-step='1']", dialog), index < moves.length - 1);
    $(".verdict", dialog).replaceChildren(
      element("strong", {}, `${mark} takes the ${SQUARES[square]}${mistake ? ": a mistake" : ""}. `),
      explanation,
      mistake ? ` Safe instead: ${safe_squares.map((safe) => SQUARES[safe]).join(", ")}.` : "",
    );
  }

  for (const button of dialog.querySelectorAll("[data-step]")) {
    onPress(button, () => show(current + Number(button.dataset.step)));
  }
  // Open on the mistake that decided the round, if there was one.
  show(Math.max(0, moves.findLastIndex((move) => move.mistake)));
}
