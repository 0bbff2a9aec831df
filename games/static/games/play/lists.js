// Your games, and the signs that one of them waits for you.

import { act, actOnce } from "./actions.js";
import { call, savedList } from "./api.js";
import { setClock } from "./clocks.js";
import { ask } from "./dialogs.js";
import { $, element, fill, onPress, say } from "./dom.js";
import { deleted, inbox } from "./live.js";
import * as table from "./table.js";
import * as words from "./words.js";

const TITLE = document.title;

// The API keeps a game that has a finished round, so the page hides it until it is played again.
const putAway = savedList("noughts.put-away");
const versionOf = (game) => `${game.id}/${game.version}`;

// The same game may be in more than one of these, in different versions.
let inboxGames = [];
let gamesInPlay = [];
let shownSinceRefresh = [];

export async function refreshGames() {
  const shownBefore = shownSinceRefresh.length;
  const { results } = await call("GET", "/games?status=in_progress&limit=100");
  gamesInPlay = results;
  shownSinceRefresh = shownSinceRefresh.slice(shownBefore);
  $("#games").removeAttribute("aria-busy");
  draw();
}

/** Every game that the page knows of, by id, each in its newest version. */
export function knownGames() {
  const byId = new Map();
  for (const game of [...inboxGames, ...gamesInPlay, ...shownSinceRefresh, table.game]) {
    if (!game || deleted.has(game.id)) continue;
    const known = byId.get(game.id);
    if (!known || known.version < game.version || game === table.game) byId.set(game.id, game);
  }
  return byId;
}

function isListed(game) {
  if (game.ending) return Boolean(game.remote?.rematch_offered_by);
  return game.id === table.game?.id || !putAway.has(versionOf(game));
}

function draw() {
  const listed = [...knownGames().values()].filter(isListed);
  const due = listed.filter(words.waitsForYou);
  const rest = listed.filter((game) => !words.waitsForYou(game));
  fill($("#games"), [...due, ...rest].map(row));
  document.title = due.length ? `(${due.length}) ${TITLE}` : TITLE;
  // The inbox lists the soonest deadline first.
  pointOut(due.find((game) => !game.ending && game.id !== table.game?.id));
}

function pointOut(game) {
  $("#urgent").hidden = !game;
  if (!game) return;
  $("#urgent").href = `#game=${game.id}`;
  say($("#urgent span"), words.waiting(game));
  setClock($("#urgent time"), game.remote.deadline);
}

function row(game) {
  const isOnTable = game.id === table.game?.id;
  const description = element("span", {}, words.heading(game), element("small", {}, words.progress(game)));
  const clock = setClock(element("time"), game.remote?.deadline);
  const state = element("small", { className: "state" }, words.standing(game), " ", clock);
  const link = element("a", { href: `#game=${game.id}` }, description, game.remote ? state : "");
  link.setAttribute("aria-current", isOnTable);
  link.classList.toggle("due", words.waitsForYou(game));
  // A link to the address that is already open raises no event of its own.
  if (isOnTable) link.addEventListener("click", () => act(table.catchUp));
  return element("li", {}, link, game.remote || isOnTable ? "" : removeButton(game));
}

function removeButton(game) {
  const button = element("button", { className: "quiet" }, "Remove");
  button.setAttribute("aria-label", `Remove ${words.heading(game)}`);
  onPress(button, () => actOnce("remove", () => remove(game)));
  return button;
}

async function remove(game) {
  const question = "Remove this game? Its unfinished round will not count.";
  if (game.moves.length && !(await ask(question, "Remove"))) return;
  try {
    await call("DELETE", `/games/${game.id}`);
  } catch (error) {
    if (!["game_has_history", "not_found"].includes(error.code)) throw error;
  }
  putAway.add(versionOf(game));
  draw();
  $("#games-title").focus({ preventScroll: true });
}

inbox.addEventListener("answer", ({ detail: { games } }) => {
  inboxGames = games;
  draw();
});
table.events.addEventListener("change", () => {
  shownSinceRefresh.push(table.game);
  draw();
});
