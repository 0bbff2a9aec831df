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

/** Counts the day of a solved puzzle, once. */
export function extend(date) {
  const streak = saved.getJson(saved.STREAK);
  const gap = daysBetween(streak?.lastDate, date);
  // A player who travels west may solve an earlier day's puzzle after a later one.
  if (gap <= 0) return;
  const days = gap === 1 ? streak.days + 1 : 1;
  saved.set(saved.STREAK, JSON.stringify({ lastDate: date, days }));
}

export function inWords() {
  const streak = saved.getJson(saved.STREAK);
  const gap = daysBetween(streak?.lastDate, today());
  const isAlive = gap <= 1;
  if (!isAlive) return "Solve one a day for a streak.";
  const length = `Streak: ${streak.days} ${streak.days === 1 ? "day" : "days"}.`;
  return gap === 1 ? `${length} Solve today's to keep it.` : length;
}
