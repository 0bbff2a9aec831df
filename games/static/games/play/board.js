// Draws a board. It knows where the squares are, and nothing of the rules.

import { clone, element, enable, onPress } from "./dom.js";
import { SQUARES } from "./words.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -3, ArrowDown: 3 };

export class Board {
  /** With `onPlay` the squares are buttons; without it the board is a picture. */
  constructor(container, onPlay) {
    this.container = container;
    this.squares = SQUARES.map((_, square) =>
      onPlay ? this.#button(square, onPlay) : element("div", { className: "square" }),
    );
    container.append(...this.squares);
  }

  draw({ board, legal_squares = [], winning_lines = [] }) {
    this.squares.forEach((cell, square) => {
      const mark = board[square] === "-" ? undefined : board[square];
      if (cell.dataset.mark !== mark) {
        cell.replaceChildren(...(mark ? [clone(mark)] : []));
        if (mark) cell.dataset.mark = mark;
        else delete cell.dataset.mark;
      }
      if (cell.dataset.square) {
        cell.setAttribute("aria-label", `${SQUARES[square]}, ${mark ?? "empty"}`);
        enable(cell, legal_squares.includes(square));
      }
    });
    if (String(winning_lines) !== this.struck) {
      this.struck = String(winning_lines);
      this.container.querySelectorAll(".strike").forEach((strike) => strike.remove());
      this.container.append(...winning_lines.map(strikeThrough));
    }
  }

  /** Gives these squares a class, and takes it from the rest. */
  highlight(name, squares) {
    this.squares.forEach((cell, square) => cell.classList.toggle(name, squares.includes(square)));
  }

  #button(square, onPlay) {
    const button = element("button", { className: "square" });
    button.dataset.square = square;
    onPress(button, () => onPlay(square));
    button.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      this.squares[square + ARROWS[event.key]]?.focus();
    });
    return button;
  }
}

function strikeThrough(line) {
  const centre = (square) => [(square % 3) + 0.5, Math.floor(square / 3) + 0.5];
  const [from, to] = [centre(line[0]), centre(line.at(-1))];
  const beyond = (end, other) => end.map((value, axis) => value + 0.16 * (value - other[axis]));
  const strike = clone("strike");
  strike.firstChild.setAttribute("d", `M${beyond(from, to)}L${beyond(to, from)}`);
  return strike;
}
