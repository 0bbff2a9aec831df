// Storage that outlives a reload where the browser allows it, and the page where it does not.

const PREFIX = "noughts.";
const MAX_LISTED = 100;

export const TOKEN = "noughts.token";
export const LAST_GAME = "noughts.game";
export const PUZZLES = "noughts.puzzles";
export const STREAK = "noughts.streak";

const unstored = new Map();

export function get(key) {
  try {
    return localStorage.getItem(key) ?? unstored.get(key);
  } catch {
    return unstored.get(key);
  }
}

export function set(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    unstored.set(key, value);
  }
}

/** Returns undefined if nothing readable is saved. */
export function getJson(key) {
  try {
    return JSON.parse(get(key));
  } catch {
    return undefined;
  }
}

export function clear({ except = [] } = {}) {
  unstored.clear();
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && !except.includes(key));
    ours.forEach((key) => localStorage.removeItem(key));
  } catch {
    // Nothing was stored.
  }
}

/** A saved list of words, which forgets the oldest. */
export function list(key) {
  const all = () => get(key)?.split(" ") ?? [];
  function add(word) {
    const others = all().filter((one) => one !== word);
    set(key, [...others, word].slice(-MAX_LISTED).join(" "));
  }
  return { all, add, has: (word) => all().includes(word) };
}
