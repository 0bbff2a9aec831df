// Your games: those that wait for you, those in progress and those that have ended. Their tab has a count and a clock.

import { actOnce, inform, refresher, tell } from "./actions.js";
import * as blocks from "./blocks.js";
import { thumbnail } from "./board.js";
import { answerButtons } from "./challenges.js";
import { clockOf, setClock } from "./clocks.js";
import { ask } from "./dialogs.js";
import { $, batched, element, fill, onPress, say, withNames } from "./dom.js";
import { byLatestChange, byUrgency, isChallengeToYou, isYourMove, waitsForYou } from "./facts.js";
import { newsOf } from "./news.js";
import { sceneChanged } from "./presses.js";
import { safetyButton } from "./safety.js";
import * as store from "./store.js";
import * as table from "./table.js";
import * as unread from "./unread.js";
import * as views from "./views.js";
import * as words from "./words.js";

const TITLE = document.title;
const SHORT_CLOCK_SECONDS = 600;

const redraw = batched(draw);

export function start() {
  store.onChange(redraw);
  table.events.addEventListener("open", redraw);
  blocks.events.addEventListener("change", redraw);
  unread.events.addEventListener("change", redraw);
}

/** The feed has only remote games, so the others are read as lists. */
export const refresh = refresher(async () => {
  const held = store.all().filter((game) => !game.remote && !game.ending);
  // The second list has the newest games, including those that have ended.
  const lists = await Promise.all(["status=in_progress&limit=100", "limit=20"].map(store.readList));
  await store.readMissing(held, lists.flat());
  $("#game-lists").removeAttribute("aria-busy");
});

function draw() {
  const games = store.all();
  const gone = unread.goneGames();
  const due = games.filter(waitsForYou).sort(byUrgency);
  const rest = games.filter((game) => !waitsForYou(game)).sort(byLatestChange);
  const isOver = (game) => game.ending && !game.remote?.rematch_offered_by;
  fill($("#due-games"), due.map(row));
  fill($("#open-games"), rest.filter((game) => !isOver(game)).map(row));
  fill($("#ended-games"), [...gone.map(goneRow), ...rest.filter(isOver).map(row)]);
  $("#ended-card").hidden = !$("#ended-games li");
  const withNews = rest.filter(newsOf);
  const goneUnread = gone.filter(({ removal }) => !removal.isRead);
  drawCount(due.length + withNews.length + goneUnread.length);
  setClock($("#tab-clock"), due.find(isRunningOutUnseen));
}

/** A player who has left the board on their own turn must still see a short clock. */
function isRunningOutUnseen(game) {
  const isShort = game.remote.deadline && game.remote.turn_seconds <= SHORT_CLOCK_SECONDS;
  return isShort && isYourMove(game) && game !== unread.gameInView();
}

/** The count is of the games that wait for you or have news. */
function drawCount(count) {
  say($("#count"), ` ${count}`);
  $("#count").hidden = count === 0;
  document.title = count ? `(${count}) ${TITLE}` : TITLE;
}

function description(game, { isNew, happened, detail }) {
  const heading = element("strong", {}, ...withNames(words.heading(game)));
  if (isNew) heading.append(" ", element("mark", {}, "New"));
  return element("span", {}, heading, element("span", {}, ...withNames(happened)), element("small", {}, detail));
}

function row(game) {
  const isNew = Boolean(newsOf(game));
  const happened = words.latest(isNew ? unread.asSeen(game.id) : undefined, game);
  const text = description(game, { isNew, happened, detail: words.progress(game) });
  const link = element("a", { href: `#${table.addressOf(game.id)}` }, thumbnail(game), text);
  link.setAttribute("aria-current", game.id === table.gameId);
  link.classList.toggle("due", waitsForYou(game));
  const safety = safetyButton(game.remote?.opponent_player, game.id);
  if (isChallengeToYou(game)) return element("li", {}, link, safety, answerButtons(game));

  if (game.remote || game.ending) text.lastChild.prepend(stateOf(game), " ");
  // An unfinished game on the table has Start Over instead, and a remote round has to end first.
  const isRemovable = game.ending || !(game.remote || game.id === table.gameId);
  const removal = isRemovable ? removeButton(game, () => remove(store.get(game.id))) : "";
  return element("li", {}, link, element("div", { className: "row-buttons" }, safety, removal));
}

function goneRow(game) {
  const { by, isRead } = game.removal;
  const text = description(game, { isNew: !isRead, happened: words.removal(game, by), detail: "" });
  return element("li", { className: "gone" }, text, removeButton(game, () => unread.forget(game.id)));
}

function stateOf(game) {
  return element("span", { className: "state" }, words.standing(game), " ", clockOf(game));
}

function removeButton(game, removeIt) {
  const button = element("button", { className: "quiet" }, "Remove");
  button.setAttribute("aria-label", `Remove ${words.heading(game)}`);
  button.dataset.key = `remove ${game.id}`; // Two games can look alike, and `fill` must tell them apart.
  onPress(button, async () => {
    sceneChanged(); // The next game's Remove slides under the pointer, where a double press would hit it.
    await actOnce("remove", removeIt);
    if (!button.isConnected) views.focus();
  });
  return button;
}

async function remove(game) {
  const question = "Remove this game? Its unfinished round will not count.";
  if (!game.ending && game.moves.length && !(await ask(question, "Remove"))) return;
  try {
    await table.discard(game.id);
  } catch (error) {
    if (error.code !== "game_has_history") throw error;
    return tell("Too late: a rematch has just begun.");
  }
  if (table.gameId === game.id && (await table.openPrevious())) inform("You removed that game. Play has another.");
}
