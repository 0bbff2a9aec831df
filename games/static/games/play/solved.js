// The days on which puzzles were solved. They are in the player's own data, and so on every device.
// This device keeps a copy too, so that a day is not lost if the page closes before it is sent.

import { refresher } from "./actions.js";
import { call, isSavedPlayer } from "./api.js";
import * as days from "./days.js";
import * as saved from "./saved.js";

/** This key has the days that count for the streak. Each variant has a key for its solved puzzles. */
const STREAK = "puzzles.streak";
const SOLVED_PREFIX = "puzzles.solved.";
const keyOf = (variant) => `${SOLVED_PREFIX}${variant}`;

/** Raises "change" when days are added. */
export const events = new EventTarget();

/** The runs of days under each key. */
function record() {
  const copy = saved.getJson(saved.PUZZLES) ?? {};
  // Version 1.3.0 kept only the length of the streak and its last date, and only on the device.
  const earlier = saved.getJson(saved.STREAK);
  const last = days.dayOf(earlier?.lastDate);
  if (!(last && earlier.days > 0)) return copy;
  return { ...copy, [STREAK]: days.union(copy[STREAK] ?? [], [[last - earlier.days + 1, last]]) };
}

const runsOf = (key) => record()[key] ?? [];

function add(key, runs) {
  if (!isSavedPlayer() || !runs.length) return;
  saved.set(saved.PUZZLES, JSON.stringify({ ...record(), [key]: days.union(runsOf(key), runs) }));
  events.dispatchEvent(new Event("change"));
}

export const isEmpty = () => Object.keys(record()).length === 0;

export const has = (variant, day) => days.includes(runsOf(keyOf(variant)), day);

export const countsForStreak = (day) => days.includes(runsOf(STREAK), day);

export function note(variant, day, { extendsStreak }) {
  add(keyOf(variant), [[day, day]]);
  if (extendsStreak) add(STREAK, [[day, day]]);
  sync();
}

/** Merges this device's days with those that the service has, in both directions. */
export const sync = refresher(async () => {
  while (true) {
    try {
      return await mergeOnce();
    } catch (error) {
      if (error.code !== "stale_version") throw error; // Otherwise another device wrote meanwhile.
    }
  }
});

async function mergeOnce() {
  const { results } = await call("GET", "/players/me/data");
  const entries = results.filter(({ key }) => key === STREAK || key.startsWith(SOLVED_PREFIX));
  for (const { key, value } of entries) add(key, runsIn(value));
  for (const [key, runs] of Object.entries(record())) {
    const stored = entries.find((entry) => entry.key === key);
    const body = { value: JSON.stringify(runs), version: stored?.version ?? 0 };
    if (body.value !== stored?.value) await call("PUT", `/players/me/data/${key}`, { body });
  }
}

/** Any client of this player can write anything there, so what is no list of runs counts as empty. */
function runsIn(value) {
  try {
    return JSON.parse(value).filter((run) => run.length === 2 && run.every(Number.isInteger));
  } catch {
    return [];
  }
}

export function streakInWords() {
  const today = days.today();
  // Travelling west can take the date back by a day. A day that is further ahead came from a wrong clock.
  const run = runsOf(STREAK).findLast(([first, last]) => first <= today + 1 && last >= today - 1);
  if (!run) return "Solve a puzzle a day for a streak.";
  const [first, last] = run;
  const length = Math.min(last, today + 1) - first + 1;
  const sentence = `Puzzle streak: ${length} ${length === 1 ? "day" : "days"}.`;
  return last < today ? `${sentence} Solve today's to keep it.` : sentence;
}
