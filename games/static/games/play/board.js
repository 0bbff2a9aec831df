// Draws a board of any size. It knows where the squares are, and nothing of the rules.

import { clone, element, enable, isEnabled } from "./dom.js";
import { place, smallBoardOf } from "./words.js";

const FINGER_PX = 30; // A narrower square is aimed at with one tap, and played with another.

export class Board {
  /** With `onTap` the squares are buttons; without it the board is a picture. */
  constructor(container, { onTap, onAim } = {}) {
    this.container = container;
    this.onTap = onTap;
    this.onAim = onAim;
    container.addEventListener("pointerdown", (event) => {
      this.byFinger = event.pointerType !== "mouse";
    });
    container.addEventListener("keydown", (event) => this.#moveFocus(event));
  }

  /** Takes a Game. A picture has no `legal_squares`, and names its `next_board` instead. */
  draw({ board, size, small_boards, turn, legal_squares = [], winning_lines = [], next_board }) {
    if (size !== this.size) this.#build(size);
    this.turn = turn;
    this.squares.forEach((cell, square) => {
      const mark = board[square] === "-" ? undefined : board[square];
      drawMark(cell, mark);
      if (this.onTap) {
        cell.setAttribute("aria-label", `${place(square, size)}, ${mark ?? "empty"}`);
        enable(cell, legal_squares.includes(square));
      }
    });
    this.#drawSmallBoards(small_boards ?? "", [next_board, ...legal_squares.map(smallBoardOf)]);
    if (String(winning_lines) !== this.struck) {
      this.struck = String(winning_lines);
      this.container.querySelectorAll(".strike").forEach((strike) => strike.remove());
      this.container.append(...winning_lines.map((line) => strikeThrough(line, size)));
    }
    this.preview();
    const middleLegalSquare = this.squares[legal_squares[Math.floor(legal_squares.length / 2)]];
    if (middleLegalSquare && !isEnabled(this.tabStop)) {
      const hasFocus = this.container.contains(document.activeElement);
      if (!hasFocus) this.#setTabStop(middleLegalSquare);
      // In ultimate the next move may be far from the last, so the focus goes with it.
      else if (small_boards) middleLegalSquare.focus({ preventScroll: true });
    }
  }

  /** Gives these squares a class, and takes it from the rest. */
  highlight(name, squares) {
    this.squares.forEach((cell, square) => cell.classList.toggle(name, squares.includes(square)));
  }

  /** Numbers these squares from 1, and takes the numbers from the rest. */
  number(squares) {
    this.squares.forEach((cell, square) => {
      if (squares.includes(square)) cell.dataset.order = squares.indexOf(square) + 1;
      else delete cell.dataset.order;
    });
  }

  /** Shows a faint mark on a square that is "aimed" at or "pending". With no square, shows none. */
  preview(square, state) {
    this.container.querySelector(".ghost")?.remove();
    this.highlight("aimed", state === "aimed" ? [square] : []);
    this.highlight("pending", state === "pending" ? [square] : []);
    this.aimed = state === "aimed" ? square : undefined;
    this.onAim?.(this.aimed);
    if (state) this.squares[square].appendChild(clone(this.turn)).classList.add("ghost");
  }

  /** Whether a tap should only aim at this square, because it is too small to be sure of. */
  needsAiming(square) {
    return this.byFinger && this.squares[square].offsetWidth < FINGER_PX && this.aimed !== square;
  }

  focus() {
    this.tabStop.focus({ preventScroll: true });
  }

  #build(size) {
    this.size = size;
    this.container.dataset.size = size;
    this.container.style.setProperty("--size", size);
    this.squares = Array.from({ length: size * size }, (_, square) =>
      this.onTap ? this.#button(square) : element("div", { className: "square" }),
    );
    this.container.replaceChildren(...this.squares);
    this.struck = "";
    this.smallBoards = [];
    this.#setTabStop(this.squares[Math.floor(this.squares.length / 2)]);
  }

  #button(square) {
    const button = element("button", { className: "square", tabIndex: -1 });
    button.dataset.square = square;
    button.addEventListener("focus", () => this.#setTabStop(button));
    // A closed square takes taps too, so that the player can be told why it is closed.
    button.addEventListener("click", () => this.onTap(square));
    return button;
  }

  /** The whole board is one stop for Tab, and the arrows move within it. */
  #setTabStop(button) {
    if (this.onTap && this.tabStop) this.tabStop.tabIndex = -1;
    if (this.onTap) button.tabIndex = 0;
    this.tabStop = button;
  }

  #moveFocus(event) {
    this.byFinger = false;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -this.size, ArrowDown: this.size }[event.key];
    if (!step) return;
    event.preventDefault();
    this.squares[this.squares.indexOf(this.tabStop) + step]?.focus();
  }

  #drawSmallBoards(states, playable) {
    [...states].forEach((state, number) => {
      this.smallBoards[number] ??= this.container.appendChild(clone("small-board"));
      const frame = this.smallBoards[number];
      const words = { "-": "open", "=": "drawn" }[state] ?? `won by ${state}`;
      frame.style.left = `${((number % 3) * 100) / 3}%`;
      frame.style.top = `${(Math.floor(number / 3) * 100) / 3}%`;
      frame.setAttribute("aria-label", `The ${place(number, 3)} board, ${words}`);
      frame.classList.toggle("closed", state !== "-");
      frame.classList.toggle("playable", playable.includes(number));
      drawMark(frame, "XO".includes(state) ? state : undefined);
    });
  }
}

/** A small picture of a Game's board, for a list. */
export function thumbnail({ board, size }) {
  const picture = clone("thumbnail");
  const [grid, crosses, noughts] = picture.children;
  const step = size % 3 === 0 ? size / 3 : 1;
  const lines = Array.from({ length: size / step - 1 }, (_, index) => (index + 1) * step);
  function shapes(mark, shape) {
    const corner = (square) => `M${square % size} ${Math.floor(square / size)}`;
    return [...board].map((cell, square) => (cell === mark ? corner(square) + shape : "")).join("");
  }
  picture.setAttribute("viewBox", `0 0 ${size} ${size}`);
  grid.setAttribute("d", lines.map((at) => `M${at} 0v${size}M0 ${at}h${size}`).join(""));
  crosses.setAttribute("d", shapes("X", "m.27 .27l.46 .46m0-.46l-.46 .46"));
  noughts.setAttribute("d", shapes("O", "m.24 .5a.26 .26 0 1 0 .52 0a.26 .26 0 1 0-.52 0"));
  return picture;
}

function drawMark(cell, mark) {
  if (cell.dataset.mark === mark) return;
  cell.replaceChildren(...(mark ? [clone(mark)] : []));
  if (mark) cell.dataset.mark = mark;
  else delete cell.dataset.mark;
}

function strikeThrough(line, size) {
  const centre = (square) => [(square % size) + 0.5, Math.floor(square / size) + 0.5];
  const from = centre(line[0]);
  const to = centre(line.at(-1));
  // The stroke runs a little past the centre of each end square.
  const beyond = (end, other) => end.map((value, axis) => value + 0.3 * Math.sign(value - other[axis]));
  const strike = clone("strike");
  strike.setAttribute("viewBox", `0 0 ${size} ${size}`);
  strike.firstChild.setAttribute("d", `M${beyond(from, to)}L${beyond(to, from)}`);
  return strike;
}
