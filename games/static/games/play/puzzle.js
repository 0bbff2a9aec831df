// The puzzle of a day, on a board of its own. It changes no game and no score.

import { inform } from "./actions.js";
import { request } from "./api.js";
import { Board } from "./board.js";
import * as calendar from "./calendar.js";
import * as days from "./days.js";
import { $, enable, onPress, say } from "./dom.js";
import * as navigation from "./navigation.js";
import * as saved from "./saved.js";
import * as solved from "./solved.js";
import { options, variants } from "./variants.js";
import * as views from "./views.js";
import * as words from "./words.js";

const LAST_VARIANT = "noughts.puzzle-variant";

/** The puzzles whose solution has been shown. Solving one of them adds nothing to the streak. */
const givenAway = saved.list("noughts.puzzles-shown");

const menu = $("#puzzle-variant");
const againButton = $("#puzzle-again");
const solutionButton = $("#puzzle-solution");

let board;
/** The `variant` and the `day` that are open, and whether that day `wasToday` when it was opened. */
let chosen;
let loading;
/** The API's answer. It is undefined while that is on its way. */
let puzzle;
let played = 0; // This many moves of the solution are on the board.
let hasBegun = false;

const nameOf = ({ variant, date }) => `${variant}/${date}`;
const position = () => puzzle.solution[played - 1] ?? puzzle;
const isOver = () => played === puzzle.solution.length;
const placeOf = (square) => words.thePlace(square, puzzle.size);
const comment = (text) => say($("#puzzle-comment"), text);

function movesLeft() {
  const count = Math.ceil((puzzle.solution.length - played) / 2);
  return count === 1 ? "1 move" : `${count} moves`;
}

/** Call once the variants are known. */
export function start() {
  board = new Board($("#puzzle-board"), { onTap: tap, onAim: offerAimedSquare });
  calendar.start();
  menu.append(...options(variants.values()));
  menu.addEventListener("change", changeVariant);
  solved.events.addEventListener("change", showIfSolved);
  document.addEventListener("visibilitychange", noteNewDay);
  onPress($("#puzzle-place"), () => {
    attempt(board.aimed);
    board.focus();
  });
  onPress(solutionButton, showSolution);
  onPress(againButton, () => {
    if (!puzzle) return load();
    hasBegun = true;
    begin();
    board.focus();
  });
}

/** Shows the puzzle that "VARIANT/DATE" names. With none, it shows today's in the last variant. */
export function show(name = "") {
  const [wantedVariant, date] = name.split("/");
  const variant = [wantedVariant, saved.get(LAST_VARIANT), "classic"].find((one) => variants.has(one));
  const wantedDay = days.dayOf(date);
  // A browser reads 30 February as a day in March, so the day is turned back into a date to check it.
  const isOffered = wantedDay <= days.today() && days.dateOf(wantedDay) === date;
  const day = isOffered ? wantedDay : days.today();
  if (date && !isOffered) inform("There is no puzzle for that date, so here is today's.");
  const isToday = day === days.today();
  const isOpenAlready = chosen?.variant === variant && chosen.day === day;
  chosen = { variant, day, wasToday: isToday };
  menu.value = variant;
  say($("#puzzle-title"), isToday ? "Today's Puzzle" : days.format(day, { dateStyle: "medium" }));
  say($("#puzzle-rules"), variants.get(variant).description);
  calendar.showAround(chosen);
  if (isOpenAlready) return;
  scrollTo(0, 0);
  load();
}

function changeVariant() {
  saved.set(LAST_VARIANT, menu.value);
  if (navigation.trail[0] !== "puzzle") navigation.rename(calendar.addressOfPuzzle(menu.value, chosen.day));
  show(`${menu.value}/${days.dateOf(chosen.day)}`);
}

/** A page that was left open overnight comes back with the new day's puzzle. */
function noteNewDay() {
  const isYesterdays = views.current === "puzzle" && chosen.wasToday && chosen.day !== days.today();
  if (document.hidden || !isYesterdays) return;
  navigation.rename("puzzle");
  show();
}

async function load() {
  loading?.abort();
  loading = new AbortController();
  const { signal } = loading;
  showLoading();
  try {
    puzzle = await request("GET", `/puzzles/${chosen.variant}/${days.dateOf(chosen.day)}`, { signal });
  } catch (error) {
    if (!signal.aborted) showFailure(error);
    return;
  }
  board.container.hidden = false;
  hasBegun = false;
  begin();
  showIfSolved();
  if (document.activeElement === $("#puzzle-view")) board.focus();
}

/** The last puzzle must not be played under the next one's name. */
function showLoading() {
  puzzle = undefined;
  board.container.hidden = true;
  say($("#puzzle-status"), "Loading…");
  comment("");
  offerAimedSquare(undefined);
  enable(againButton, false);
  enable(solutionButton, false);
}

function showFailure(error) {
  // An operator may have added a game that has no puzzles.
  const hasNone = error.code === "not_found";
  say($("#puzzle-status"), hasNone ? "This game has no puzzles." : words.refusal(error));
  enable(againButton, !hasNone);
}

function begin() {
  drawAfter(0);
  comment("Only one move works at each step.");
}

/** The record may come after the puzzle, and must not then take away an attempt that has begun. */
function showIfSolved() {
  if (!puzzle || hasBegun || !solved.has(chosen.variant, chosen.day)) return;
  drawAfter(puzzle.solution.length);
  comment("You have solved this puzzle.");
}

function drawAfter(count) {
  played = count;
  const { size, turn, squares, solution, winning_lines } = puzzle;
  board.draw({ ...position(), size, turn, winning_lines: isOver() ? winning_lines : [] });
  board.highlight("latest", [solution[played - 1]?.square ?? squares.at(-1)]);
  board.highlight("mistake", []);
  board.number([]);
  say($("#puzzle-status"), isOver() ? `${turn} wins.` : `${turn} to move and win in ${movesLeft()}.`);
  enable(solutionButton, !isOver());
  enable(againButton, played > 0);
}

function tap(square) {
  if (isOver() || position().board[square] !== "-") return;
  hasBegun = true;
  if (!position().legal_squares.includes(square)) {
    board.preview();
    comment(words.whyClosed(position()));
  } else if (board.needsAiming(square)) {
    board.preview(square, "aimed");
  } else {
    attempt(square);
  }
}

function offerAimedSquare(square) {
  $("#puzzle-place").hidden = square === undefined;
}

function attempt(square) {
  const [right, defence] = puzzle.solution.slice(played);
  if (square !== right.square) {
    board.preview();
    board.highlight("mistake", [square]);
    comment(`Taking ${placeOf(square)} does not force a win in ${movesLeft()}. Try another square.`);
  } else if (defence) {
    drawAfter(played + 2);
    comment(`Right. ${defence.mark} answers with ${placeOf(defence.square)}.`);
  } else {
    drawAfter(played + 1);
    finish();
  }
}

function finish() {
  const { variant, day, wasToday } = chosen;
  const wasShown = givenAway.has(nameOf(puzzle));
  solved.note(variant, day, { extendsStreak: wasToday && !wasShown });
  if (!wasToday) {
    comment("Solved! An earlier day adds nothing to your streak.");
  } else if (wasShown) {
    const advice = solved.countsForStreak(day) ? "" : " Another game's puzzle can still count for today.";
    comment(`Solved. You had seen the solution, so it adds nothing to your streak.${advice}`);
  } else {
    const next = day === days.today() ? "There is a new puzzle tomorrow." : "A new day has begun.";
    comment(`Solved! ${solved.streakInWords()} ${next}`);
  }
}

function showSolution() {
  const { solution } = puzzle;
  hasBegun = true;
  givenAway.add(nameOf(puzzle));
  drawAfter(solution.length);
  board.number(solution.map((move) => move.square));
  comment(solution.map(({ mark, square }, index) => `${index + 1}. ${mark} takes ${placeOf(square)}.`).join(" "));
}
