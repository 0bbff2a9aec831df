// Days as numbers, and sets of them as runs. A run is `[first, last]`, for days in a row.

const DAY_MS = 86_400_000;
const MAX_RUNS = 250; // This many fit in one value of a player's own data.

/** A bare date is read as midnight in UTC, so a change of the clocks cannot shorten a day. */
export const dayOf = (date) => Date.parse(date) / DAY_MS;

/** As YYYY-MM-DD. */
export const dateOf = (day) => new Date(day * DAY_MS).toISOString().slice(0, 10);

/** The day on the player's own calendar. */
export function today() {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY_MS;
}

/** The first day of the month that is this many months after the day's own. */
export function monthOf(day, monthsLater = 0) {
  const date = new Date(day * DAY_MS);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + monthsLater) / DAY_MS;
}

/** Monday is 0. */
export const weekdayOf = (day) => (new Date(day * DAY_MS).getUTCDay() + 6) % 7;

export const format = (day, parts) => new Date(day * DAY_MS).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });

export const includes = (runs, day) => runs.some(([first, last]) => first <= day && day <= last);

/** Returns the days of both sets. If those make too many runs, it leaves out the oldest. */
export function union(some, others) {
  const joined = [];
  for (const [first, last] of [...some, ...others].sort((one, other) => one[0] - other[0])) {
    const previous = joined.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else joined.push([first, last]);
  }
  return joined.slice(-MAX_RUNS);
}
