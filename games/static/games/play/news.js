// The notices about games that you are not looking at. Each is a link to its game.

import * as blocks from "./blocks.js";
import { goToChoices } from "./choices.js";
import { setClock } from "./clocks.js";
import * as dialogs from "./dialogs.js";
import { $, batched, element, fill, onPress } from "./dom.js";
import { byLatestChange, byUrgency, isYourMove } from "./facts.js";
import * as feed from "./feed.js";
import { linkToGame } from "./links.js";
import { pairingAfter } from "./searches.js";
import * as store from "./store.js";
import * as table from "./table.js";
import * as unread from "./unread.js";
import * as words from "./words.js";

// The table shows nothing of these, so they are news even there.
const ENDED_OFFERS = ["rematch_declined", "rematch_withdrawn"];

/** The sentence for each game that has gone, by its id. */
const removals = new Map();
let isBoardOnScreen = true;

const redraw = batched(draw);

export function start() {
  unread.load();
  store.onChange(noteChange);
  table.events.addEventListener("open", redraw);
  feed.events.addEventListener("reset", () => unread.readMissing().then(redraw, () => {}));
  blocks.events.addEventListener("change", redraw);
  dialogs.events.addEventListener("change", redraw);
  document.addEventListener("visibilitychange", redraw);
  new IntersectionObserver(noteScrolling, { threshold: [0, 0.5, 1] }).observe($("#board"));
  onPress($("#dismiss-news"), dismiss);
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
    unread.forget(id);
  }
  redraw();
}

function noteRemoval(id, game, removedBy) {
  // The table tells of its own game.
  if (!game?.remote || id === table.gameId || removedBy === "you" || pairingAfter(game)) return;
  removals.set(id, `${words.title(game.variant)}: ${words.removal(game, removedBy)}`);
}

function markAsRead(game) {
  if (game?.remote) unread.markAsRead(game);
  redraw();
}

function dismiss() {
  store.all().forEach(markAsRead);
  removals.clear();
  redraw();
  $("#message").focus({ preventScroll: true });
}

/** The game on the table, unless a dialog covers it or it is scrolled away. */
function gameInView() {
  const isInView = isBoardOnScreen && !dialogs.isAnyOpen() && !document.hidden;
  return isInView ? table.game() : undefined;
}

function draw() {
  const inView = gameInView();
  if (inView?.remote && !ENDED_OFFERS.includes(inView.remote.last_change?.type)) unread.markAsRead(inView);

  const games = store.all().filter((game) => game.remote);
  const waiting = games.filter((game) => isYourMove(game) && game !== inView).sort(byUrgency);
  fill($("#urgent"), waiting.map(waitingRow));

  const newsRows = games.filter(unread.isUnread).sort(byLatestChange).map(newsRow).filter(Boolean);
  const removalRows = [...removals].map(removalRow);
  fill($("#news"), [...newsRows, ...removalRows]);
  $(".notice.news").classList.toggle("idle", !$("#news li"));
  unread.save();
}

function waitingRow(game) {
  const clock = setClock(element("time"), game.remote.deadline);
  // A timer is not read out as it ticks, although the list around it is as it changes.
  clock.setAttribute("role", "timer");
  return element("li", {}, linkToGame(game.id, words.waiting(game), " ", clock));
}

function newsRow(game) {
  const sentence = words.news(unread.asSeen(game.id), game);
  if (!sentence) return undefined;
  const link = linkToGame(game.id, `${words.title(game.variant)}: ${sentence}`);
  link.addEventListener("click", () => markAsRead(store.get(game.id)));
  return element("li", {}, link);
}

/** A game that has gone cannot be opened, so its notice leads to the form for a new one. */
function removalRow([id, sentence]) {
  const link = element("a", { href: "#choices" }, `${sentence} Start another.`);
  link.addEventListener("click", (event) => {
    event.preventDefault();
    removals.delete(id);
    redraw();
    dialogs.closeAll();
    goToChoices();
  });
  return element("li", {}, link);
}
