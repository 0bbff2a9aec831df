// The notices about games that you are not looking at. Each is a link to its game.

import * as blocks from "./blocks.js";
import { goToChoices } from "./choices.js";
import { setClock } from "./clocks.js";
import * as dialogs from "./dialogs.js";
import { $, $$, batched, element, fill, onPress, say } from "./dom.js";
import { byLatestChange, byUrgency, isYourMove } from "./facts.js";
import * as feed from "./feed.js";
import { linkToGame } from "./links.js";
import * as saved from "./saved.js";
import { pairingAfter } from "./searches.js";
import * as store from "./store.js";
import * as table from "./table.js";
import * as unread from "./unread.js";
import * as words from "./words.js";

const ROWS_IN_VIEW = 2;
const ENDED_OFFERS = ["rematch_declined", "rematch_withdrawn"];

/** The sentence for each game that has gone, by its id. */
const removals = new Map();
let isBoardOnScreen = true;
let isExpanded = false;

const redraw = batched(draw);

export function start() {
  unread.load();
  unread.onReadElsewhere(redraw);
  store.onChange(noteChange);
  table.events.addEventListener("open", redraw);
  feed.events.addEventListener("reset", () => unread.readMissing().then(redraw, () => {}));
  blocks.events.addEventListener("change", redraw);
  dialogs.events.addEventListener("change", redraw);
  document.addEventListener("visibilitychange", redraw);
  new IntersectionObserver(noteScrolling, { threshold: [0, 0.5, 1] }).observe($("#board"));
  onPress($("#dismiss-news"), dismiss);
  onPress($("#more-news"), () => setExpanded(!isExpanded));
  $(".strip .rows").addEventListener("click", () => setExpanded(false));
}

function setExpanded(expanded) {
  isExpanded = expanded;
  redraw();
}

function noteScrolling(entries) {
  isBoardOnScreen = entries.at(-1).intersectionRatio >= 0.5;
  redraw();
}

function noteChange({ id, before, after, removedBy }) {
  if (after?.remote) {
    unread.note(after);
    const isOwnPress = table.unsent.has(id) && after.remote.last_change?.by === "you";
    if (isOwnPress) unread.markAsRead(after);
  } else if (!after) {
    noteRemoval(id, before ?? unread.asSeen(id), removedBy);
  }
  redraw();
}

function noteRemoval(id, game, removedBy) {
  // The table tells of its own game, and at the start that is the last one.
  const isTablesGame = id === (table.gameId ?? saved.get(saved.LAST_GAME));
  const isNews = game?.remote && !isTablesGame && removedBy !== "you" && !pairingAfter(game);
  if (isNews) removals.set(id, `${words.title(game.variant)}: ${words.removal(game, removedBy)}`);
  else unread.forget(id);
}

/** Until now the game has stayed among the unread, so that a reload would tell of it again. */
function dismissRemoval(id) {
  removals.delete(id);
  unread.forget(id);
  redraw();
}

function markAsRead(game) {
  if (game?.remote) unread.markAsRead(game);
  redraw();
}

function dismiss() {
  store.all().forEach(markAsRead);
  [...removals.keys()].forEach(dismissRemoval);
  $("#message").focus({ preventScroll: true });
}

/** The game on the table, unless a dialog covers it or it is scrolled away. */
function gameInView() {
  const isInView = isBoardOnScreen && !dialogs.isAnyOpen() && !document.hidden;
  return isInView ? table.game() : undefined;
}

/** The table shows a game as it is, but not that an offer is off or that a round has gone by. */
function tableTellsAll(game) {
  const isSameRound = unread.asSeen(game.id)?.round === game.round;
  return isSameRound && !ENDED_OFFERS.includes(game.remote.last_change?.type);
}

function draw() {
  const inView = gameInView();
  if (inView?.remote && tableTellsAll(inView)) unread.markAsRead(inView);
  unread.save();

  const games = store.all().filter((game) => game.remote);
  const waiting = games.filter((game) => isYourMove(game) && game !== inView).sort(byUrgency);
  // A game has one row, and that it waits for you matters most.
  const changed = games.filter((game) => !waiting.includes(game) && newsOf(game)).sort(byLatestChange);
  fill($("#urgent"), waiting.map(waitingRow));
  fill($("#news"), [...[...removals].map(removalRow), ...changed.map(newsRow)]);

  const isNewsLatest = removals.size > 0 || !waiting[1] || changed[0]?.updated_at >= waiting[1].updated_at;
  $(".strip").classList.toggle("has-latest", isNewsLatest);
  drawStrip();
}

function drawStrip() {
  const count = $$(".strip li").length;
  const outOfView = Math.max(count - ROWS_IN_VIEW, 0);
  if (outOfView === 0) isExpanded = false;
  $(".strip").classList.toggle("idle", count === 0);
  $(".strip").classList.toggle("single", count === 1);
  $(".strip").classList.toggle("expanded", isExpanded);
  $("#dismiss-news").hidden = !$("#news li");
  const more = $("#more-news");
  more.hidden = outOfView === 0;
  more.setAttribute("aria-expanded", isExpanded);
  more.setAttribute("aria-label", isExpanded ? "Show fewer notices" : `Show ${outOfView} more`);
  say(more, isExpanded ? "−" : `+${outOfView}`);
}

const newsOf = (game) => (unread.isUnread(game) ? words.news(unread.asSeen(game.id), game) : "");

function waitingRow(game) {
  const clock = setClock(element("time"), game.remote.deadline);
  // A timer is not read out as it ticks, although the list around it is as it changes.
  clock.setAttribute("role", "timer");
  return element("li", {}, linkToGame(game.id, element("span", {}, words.waiting(game)), " ", clock));
}

function newsRow(game) {
  const link = linkToGame(game.id, element("span", {}, `${words.title(game.variant)}: ${newsOf(game)}`));
  link.addEventListener("click", () => markAsRead(store.get(game.id)));
  return element("li", {}, link);
}

/** A game that has gone cannot be opened, so its notice leads to the form for a new one. */
function removalRow([id, sentence]) {
  const link = element("a", { href: "#choices" }, element("span", {}, `${sentence} Start another.`));
  link.dataset.key = id; // Two of these can look alike, and `fill` must tell them apart.
  link.addEventListener("click", (event) => {
    event.preventDefault();
    dismissRemoval(id);
    dialogs.closeAll();
    goToChoices();
  });
  return element("li", {}, link);
}
