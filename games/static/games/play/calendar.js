// A month of puzzles, in which each day is a link and those that are solved are marked.

import * as days from "./days.js";
import { $, element, enable, fill, onPress, say } from "./dom.js";
import * as solved from "./solved.js";

const WEEKDAYS = ["M", "T", "W", "T", "F", "S", "S"];

let openPuzzle;
let month;

export const addressOfPuzzle = (variant, day) => `puzzle=${variant}/${days.dateOf(day)}`;

export function start() {
  onPress($("#earlier-month"), () => showMonth(days.monthOf(month, -1)));
  onPress($("#later-month"), () => showMonth(days.monthOf(month, 1)));
  solved.events.addEventListener("change", draw);
}

/** Shows the month of the puzzle that is open, which is `{variant, day}`. */
export function showAround(puzzle) {
  openPuzzle = puzzle;
  showMonth(days.monthOf(puzzle.day));
}

function showMonth(firstDay) {
  month = firstDay;
  draw();
}

function draw() {
  if (!openPuzzle) return;
  const nextMonth = days.monthOf(month, 1);
  const headings = WEEKDAYS.map((letter) => blank(letter, "weekday"));
  const blanks = Array.from({ length: days.weekdayOf(month) }, () => blank(""));
  const cells = Array.from({ length: nextMonth - month }, (_, index) => cell(month + index, index + 1));
  fill($("#days"), [...headings, ...blanks, ...cells]);
  say($("#month"), days.format(month, { month: "long", year: "numeric" }));
  say($("#streak"), solved.streakInWords());
  enable($("#later-month"), nextMonth <= days.today());
}

function blank(text, className = "") {
  const made = element("span", { className }, text);
  made.setAttribute("aria-hidden", true);
  return made;
}

function cell(day, number) {
  if (day > days.today()) return blank(number);
  const { variant } = openPuzzle;
  const isSolved = solved.has(variant, day);
  const isInStreak = solved.countsForStreak(day);
  const link = element("a", { href: `#${addressOfPuzzle(variant, day)}` }, number);
  const notes = [isSolved && "solved", isInStreak && "counted for the streak"].filter(Boolean);
  link.setAttribute("aria-label", [days.format(day, { day: "numeric", month: "long" }), ...notes].join(", "));
  link.setAttribute("aria-current", day === openPuzzle.day);
  link.classList.toggle("solved", isSolved);
  link.classList.toggle("in-streak", isInStreak);
  return link;
}
