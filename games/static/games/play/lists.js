// Your games, kept live by the inbox, and your finished rounds.

import { actOnce } from "./actions.js";
import { call, serverNow } from "./api.js";
import { $, element, onPress } from "./dom.js";
import { follow } from "./live.js";
import { openReview } from "./review.js";
import * as table from "./table.js";
import * as words from "./words.js";

const TITLE = document.title;

let inbox = { version: "", games: [] };
let others = [];
let olderRounds;

export function followInbox(onNews) {
  let latest = 0;
  follow(() => `/inbox?after=${inbox.version}`, (answer) => {
    if (answer.version === inbox.version && Date.now() - latest < 10_000) return; // answered early
    [inbox, latest] = [answer, Date.now()];
    drawGames();
    return onNews();
  });
}

export async function refreshLists() {
  const queries = ["/games?mode=remote&limit=100", "/games?status=in_progress&limit=100", "/rounds"];
  const [remote, inPlay, rounds] = await Promise.all(queries.map((path) => call("GET", path)));
  others = [...remote.results, ...inPlay.results].filter(({ id }) => !table.cancelled.has(id));
  drawGames();
  drawRounds(rounds);
  await keepLooking();
}

/** A place in the queue lapses unless it is asked for again. The inbox answers often enough. */
async function keepLooking() {
  const search = others.find(({ status, remote }) => status === "waiting" && !remote.invite);
  if (!search || Date.parse(search.remote.invite_expires_at) - serverNow() > 50_000) return;
  await call("POST", "/games/match", { body: { variant: search.variant } });
}

function drawGames() {
  const latest = new Map();
  for (const game of [...inbox.games, ...others, table.game].filter(Boolean)) {
    if (!(latest.get(game.id)?.version > game.version)) latest.set(game.id, game);
  }
  const live = [...latest.values()].filter((game) => !game.ending || game.remote?.rematch_offered_by);
  const due = live.filter(words.waitsForYou);
  fill($("#games"), [...due, ...live.filter((game) => !due.includes(game))].map(gameRow));
  // A stranger's clock is short, so their game is pointed out beside the board.
  const urgent = due.find((game) => game.remote.rated && !game.ending && game.id !== table.game?.id);
  Object.assign($("#urgent"), { hidden: !urgent, href: urgent ? `#game=${urgent.id}` : "" });
  document.title = due.length ? `(${due.length}) ${TITLE}` : TITLE;
}

function gameRow(game) {
  const link = gameLink(game.id, words.heading(game));
  link.append(element("small", {}, words.standing(game)));
  link.setAttribute("aria-current", game.id === table.game?.id);
  link.classList.toggle("due", words.waitsForYou(game));
  return element("li", {}, link);
}

function drawRounds({ results, next_cursor }, earlier = []) {
  // Unless a round is new, any older pages stay as they are.
  const rows = results.map(roundRow);
  if (!earlier.length && rows[0]?.isEqualNode($("#rounds li"))) return;
  fill($("#rounds"), [...earlier, ...rows]);
  olderRounds = next_cursor;
  $("#older").hidden = !next_cursor;
}

function roundRow(round) {
  const link = gameLink(round.game_id, words.heading(round));
  link.title = "Open this game as it is now";
  const row = element("li", {}, link, element("small", {}, `Round ${round.number}: ${words.result(round)}`));
  if (round.variant === "classic" && round.squares.length) {
    const button = row.appendChild(element("button", { className: "quiet" }, "Review"));
    button.setAttribute("aria-label", `Review round ${round.number}, ${words.heading(round)}`);
    onPress(button, () => actOnce("review", () => openReview(round)));
  }
  row.dataset.round = `${round.game_id}/${round.number}`;
  return row;
}

const gameLink = (id, heading) => element("a", { href: `#game=${id}` }, element("span", {}, heading));

/** Keeps the rows that are unchanged, and the focus on the game that had it. */
function fill(list, rows) {
  if (rows.length === list.children.length && rows.every((row, at) => row.isEqualNode(list.children[at]))) return;
  const focused = list.contains(document.activeElement) && document.activeElement.getAttribute("href");
  list.replaceChildren(...rows);
  if (focused) $(`[href="${focused}"]`, list)?.focus({ preventScroll: true });
}

table.events.addEventListener("change", () => {
  others = [...others, table.game];
  drawGames();
});
onPress($("#older"), () =>
  actOnce("older", async () => drawRounds(await call("GET", `/rounds?cursor=${olderRounds}`), [...$("#rounds").children])),
);
