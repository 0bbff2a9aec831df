// The run of days on which a puzzle was solved. It is kept on this device alone.

import * as saved from "./saved.js";

const DAY_MS = 86_400_000;

/** The player's own date, as YYYY-MM-DD. */
export function today() {
  const now = new Date();
  const twoDigits = (number) => String(number).padStart(2, "0");
  return `${now.getFullYear()}-${twoDigits(now.getMonth() + 1)}-${twoDigits(now.getDate())}`;
}

/** A bare date is read as midnight in UTC, so a change of the clocks cannot shorten a day. */
const daysBetween = (earlier, later) => (Date.parse(later) - Date.parse(earlier)) / DAY_MS;

/** The streak as it stands on a date. `isDue` says that this date has yet to be counted. */
function standingOn(date) {
  const streak = saved.getJson(saved.STREAK);
  const gap = daysBetween(streak?.lastDate, date);
  // Travelling west can take the date back by a day. If it has gone back further, the clock was wrong.
  const isFromTheFuture = daysBetween(today(), streak?.lastDate) > 1;
  const isAlive = gap <= 1 && !isFromTheFuture;
  return isAlive ? { days: streak.days, isDue: gap === 1 } : { days: 0, isDue: true };
}

export const isDue = (date) => standingOn(date).isDue;

/** Counts the day of a solved puzzle, once. */
export function extend(date) {
  const { days, isDue } = standingOn(date);
  if (isDue) saved.set(saved.STREAK, JSON.stringify({ lastDate: date, days: days + 1 }));
}

export function inWords() {
  const { days, isDue } = standingOn(today());
  if (days === 0) return "Solve a puzzle a day for a streak.";
  const length = `Puzzle streak: ${days} ${days === 1 ? "day" : "days"}.`;
  return isDue ? `${length} Solve today's to keep it.` : length;
}
