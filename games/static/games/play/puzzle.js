// Today's puzzle, in a dialog with its own board. It changes no game and no score.

import { act } from "./actions.js";
import { request } from "./api.js";
import { Board } from "./board.js";
import { options, variants } from "./choices.js";
import * as dialogs from "./dialogs.js";
import { $, enable, onPress, say } from "./dom.js";
import { sceneChanged } from "./presses.js";
import * as saved from "./saved.js";
import * as streak from "./streak.js";
import * as words from "./words.js";

const LAST_VARIANT = "noughts.puzzle-variant";

/** The puzzles whose solution has been shown. Solving one of them adds nothing to the streak. */
const givenAway = saved.list("noughts.puzzles-shown");

const nameOf = ({ variant, date }) => `${variant}/${date}`;

const countOfMoves = (count) => (count === 1 ? "1 move" : `${count} moves`);

/** Call once the variants are known. */
export function start() {
  onPress($("#open-puzzle"), () => act(openPuzzle));
  document.addEventListener("visibilitychange", drawStreak); // It may be another day by now.
  enable($("#open-puzzle"), true);
  drawStreak();
}

const drawStreak = () => say($("#streak"), streak.inWords());

async function openPuzzle() {
  const dialog = dialogs.open("puzzle-template");
  const menu = $("select", dialog);
  const placeButton = $(".place", dialog);
  const solutionButton = $(".solution", dialog);
  const againButton = $(".again", dialog);
  const board = new Board($(".board", dialog), { onTap: tap, onAim: offerAimedSquare });
  let loading;
  let puzzle;
  let played = 0; // This many moves of the solution are on the board.

  const position = () => puzzle.solution[played - 1] ?? puzzle;
  const isOver = () => played === puzzle.solution.length;
  const movesLeft = () => countOfMoves(Math.ceil((puzzle.solution.length - played) / 2));
  const placeOf = (square) => words.thePlace(square, puzzle.size);
  const comment = (text) => say($(".verdict", dialog), text);

  async function load() {
    loading?.abort();
    loading = new AbortController();
    const { signal } = loading;
    showLoading();
    try {
      showPuzzle(await request("GET", `/puzzles/${menu.value}/${streak.today()}`, { signal }));
    } catch (error) {
      if (!signal.aborted) showFailure(error);
    }
  }

  function showFailure(error) {
    // An operator may have added a game that has no puzzles.
    const hasNone = error.code === "not_found";
    say($(".outcome", dialog), hasNone ? "This game has no puzzles." : words.refusal(error));
    enable(againButton, !hasNone);
  }

  function showPuzzle(answer) {
    puzzle = answer;
    saved.set(LAST_VARIANT, puzzle.variant);
    board.container.hidden = false;
    begin();
  }

  /** The last game's puzzle must not be played under the next one's name. */
  function showLoading() {
    puzzle = undefined;
    board.container.hidden = true;
    say($(".outcome", dialog), "Loading…");
    comment("");
    offerAimedSquare(undefined);
    enable(againButton, false);
    enable(solutionButton, false);
  }

  function begin() {
    show(0);
    comment(`${variants.get(puzzle.variant).description} Only one move works at each step.`);
  }

  function show(count) {
    played = count;
    const { size, turn, squares, solution, winning_lines } = puzzle;
    board.draw({ ...position(), size, turn, winning_lines: isOver() ? winning_lines : [] });
    board.highlight("latest", [solution[played - 1]?.square ?? squares.at(-1)]);
    board.highlight("mistake", []);
    board.number([]);
    say($(".outcome", dialog), isOver() ? `${turn} wins.` : `${turn} to move and win in ${movesLeft()}.`);
    enable(solutionButton, !isOver());
    enable(againButton, played > 0);
  }

  function tap(square) {
    if (isOver() || position().board[square] !== "-") return;
    if (!position().legal_squares.includes(square)) {
      comment(words.whyClosed(position()));
    } else if (board.needsAiming(square)) {
      board.preview(square, "aimed");
    } else {
      attempt(square);
    }
  }

  function offerAimedSquare(square) {
    placeButton.hidden = square === undefined;
    againButton.hidden = !placeButton.hidden; // A phone has room for two buttons in a row.
  }

  function attempt(square) {
    const [right, defence] = puzzle.solution.slice(played);
    if (square !== right.square) {
      board.preview();
      board.highlight("mistake", [square]);
      comment(`Taking ${placeOf(square)} does not force a win in ${movesLeft()}. Try another square.`);
    } else if (defence) {
      show(played + 2);
      comment(`Right. ${defence.mark} answers with ${placeOf(defence.square)}.`);
    } else {
      show(played + 1);
      finish();
    }
  }

  function finish() {
    if (givenAway.has(nameOf(puzzle))) {
      const advice = streak.isDue(puzzle.date) ? " Another game's puzzle can still count for today." : "";
      return comment(`Solved. You had seen the solution, so it adds nothing to your streak.${advice}`);
    }
    streak.extend(puzzle.date);
    drawStreak();
    const isStillToday = puzzle.date === streak.today();
    comment(`Solved! ${streak.inWords()} ${isStillToday ? "There is a new puzzle tomorrow." : "A new day has begun."}`);
  }

  function showSolution() {
    const { solution } = puzzle;
    givenAway.add(nameOf(puzzle));
    show(solution.length);
    board.number(solution.map((move) => move.square));
    const steps = solution.map(({ mark, square }, index) => `${index + 1}. ${mark} takes ${placeOf(square)}`);
    comment(steps.join("\n"));
  }

  menu.append(...options([...variants.values()]));
  if (variants.has(saved.get(LAST_VARIANT))) menu.value = saved.get(LAST_VARIANT);
  menu.addEventListener("change", load);
  dialog.addEventListener("close", () => loading.abort());
  onPress(placeButton, () => {
    attempt(board.aimed);
    sceneChanged(); // Start Again has taken this button's place.
    board.focus();
  });
  onPress(solutionButton, showSolution);
  onPress(againButton, () => {
    if (!puzzle) return load();
    begin();
    board.focus();
  });
  await load();
  if (puzzle) board.focus();
}
