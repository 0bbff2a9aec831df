// Your games, kept live by the inbox, and your finished rounds.

import { actOnce } from "./actions.js";
import { call, serverNow } from "./api.js";
import { $, element, onPress } from "./dom.js";
import { follow } from "./live.js";
import { addressOfRound } from "./review.js";
import * as table from "./table.js";
import * as words from "./words.js";

const TITLE = document.title;
const MIN_REFRESH_MS = 10_000;
const RENEW_SEARCH_MS = 50_000; // A search is renewed once it has less than this long left.

let inbox = { version: "", games: [] };
// The games that are not in the inbox. The same game may be here in several versions.
let otherGames = [];
let olderRoundsCursor;

/** Calls `onNews` whenever the inbox changes, and now and then even if it does not. */
export function followInbox(onNews) {
  let refreshedAt = 0;
  function onAnswer(answer) {
    // Some servers answer a wait early, and each such answer must not cost a refresh.
    const isUnchanged = answer.version === inbox.version;
    if (isUnchanged && Date.now() - refreshedAt < MIN_REFRESH_MS) return;
    inbox = answer;
    refreshedAt = Date.now();
    drawGames();
    return onNews();
  }
  follow(() => `/inbox?after=${inbox.version}`, onAnswer);
}

export async function refreshLists() {
  const [remote, inPlay, rounds] = await Promise.all([
    call("GET", "/games?mode=remote&limit=100"),
    call("GET", "/games?status=in_progress&limit=100"),
    call("GET", "/rounds"),
  ]);
  otherGames = [...remote.results, ...inPlay.results].filter((game) => !table.cancelled.has(game.id));
  drawGames();
  drawRounds(rounds);
  await renewSearch();
}

/** A place in the queue lapses unless it is asked for again. The inbox answers often enough. */
async function renewSearch() {
  const search = otherGames.find((game) => game.status === "waiting" && !game.remote.invite);
  if (!search) return;
  const timeLeft = Date.parse(search.remote.invite_expires_at) - serverNow();
  if (timeLeft > RENEW_SEARCH_MS) return;
  await call("POST", "/games/match", { body: { variant: search.variant } });
}

/** Every game that the page knows of, each in its newest version. */
function newestGames() {
  const byId = new Map();
  for (const game of [...inbox.games, ...otherGames, table.game]) {
    if (!game) continue;
    const known = byId.get(game.id);
    if (!known || known.version <= game.version) byId.set(game.id, game);
  }
  return [...byId.values()];
}

function drawGames() {
  const live = newestGames().filter((game) => !game.ending || game.remote?.rematch_offered_by);
  const due = live.filter(words.waitsForYou);
  const rest = live.filter((game) => !words.waitsForYou(game));
  fill($("#games"), [...due, ...rest].map(gameRow));
  document.title = due.length ? `(${due.length}) ${TITLE}` : TITLE;

  // A stranger's clock is short, so their game is pointed out beside the board.
  const urgent = due.find((game) => game.remote.rated && !game.ending && game.id !== table.game?.id);
  $("#urgent").hidden = !urgent;
  $("#urgent").href = urgent ? `#game=${urgent.id}` : "";
}

function gameRow(game) {
  const link = gameLink(game.id, words.heading(game));
  link.append(element("small", {}, words.standing(game)));
  link.setAttribute("aria-current", game.id === table.game?.id);
  link.classList.toggle("due", words.waitsForYou(game));
  return element("li", {}, link);
}

/** Draws a page of rounds below `earlierRows`, or else as the first page. */
function drawRounds(page, earlierRows = []) {
  const rows = page.results.map(roundRow);
  // If no round is new, any older pages on the screen stay as they are.
  const isSameFirstPage = !earlierRows.length && rows[0]?.isEqualNode($("#rounds li"));
  if (isSameFirstPage) return;
  fill($("#rounds"), [...earlierRows, ...rows]);
  olderRoundsCursor = page.next_cursor;
  $("#older").hidden = !page.next_cursor;
}

function roundRow(round) {
  const link = element("a", { href: addressOfRound(round.game_id, round.number) });
  link.append(element("span", {}, words.heading(round)), element("small", {}, `Round ${round.number}: ${words.result(round)}`));
  return element("li", {}, link);
}

function gameLink(id, heading) {
  return element("a", { href: `#game=${id}` }, element("span", {}, heading));
}

/** Replaces a list's rows if any has changed, and keeps the focus on the game that had it. */
function fill(list, rows) {
  const shown = [...list.children];
  const isUnchanged = rows.length === shown.length && rows.every((row, index) => row.isEqualNode(shown[index]));
  if (isUnchanged) return;
  const focusedHref = list.contains(document.activeElement) && document.activeElement.getAttribute("href");
  list.replaceChildren(...rows);
  if (focusedHref) $(`[href="${focusedHref}"]`, list)?.focus({ preventScroll: true });
}

async function showOlderRounds() {
  const page = await call("GET", `/rounds?cursor=${olderRoundsCursor}`);
  drawRounds(page, [...$("#rounds").children]);
}

table.events.addEventListener("change", () => {
  otherGames.push(table.game);
  drawGames();
});
onPress($("#older"), () => actOnce("older", showOlderRounds));
