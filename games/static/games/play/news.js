// The notice of the newest event in a game that you are not looking at. Games shows all of them.

import * as blocks from "./blocks.js";
import { clockOf } from "./clocks.js";
import { $, batched, element, fill, onPress, withNames } from "./dom.js";
import { isChallengeToYou, isYourMove } from "./facts.js";
import { sceneChanged } from "./presses.js";
import * as store from "./store.js";
import * as table from "./table.js";
import * as unread from "./unread.js";
import * as views from "./views.js";
import * as words from "./words.js";

let newestId;

const redraw = batched(draw);

export function start() {
  store.onChange(({ id, before, after }) => {
    const isEvent = !after || after.version !== before?.version;
    if (isEvent && noticeOf(id)) newestId = id;
    redraw();
  });
  views.events.addEventListener("change", () => {
    if (views.current === "games") newestId = undefined;
    redraw();
  });
  unread.events.addEventListener("change", redraw);
  blocks.events.addEventListener("change", redraw);
  $("#news").addEventListener("click", dismiss);
  onPress($("#dismiss-news"), () => {
    dismiss();
    views.focus();
  });
}

function dismiss() {
  unread.markAsRead(newestId);
  sceneChanged(); // A second press must not land on the header under the notice.
}

/** What has happened in a game since you last saw it, or empty text. */
export function newsOf(game) {
  if (!game.remote || !unread.isUnread(game)) return "";
  const before = unread.asSeen(game.id);
  const isElsewhere = game !== unread.gameInView();
  if (isElsewhere && isChallengeToYou(game)) return words.challenge(game);
  if (isElsewhere && isYourMove(game)) return words.waiting(before, game);
  return words.news(before, game);
}

/** Returns `{game, sentence, href}`, or undefined if this game has no news. */
function noticeOf(id) {
  const game = store.get(id);
  const sentence = game && newsOf(game);
  if (sentence) return { game, sentence, href: `#${table.addressOf(id)}` };
  const gone = unread.goneGames().find((one) => one.id === id && !one.removal.isRead);
  return gone && { game: gone, sentence: words.removal(gone, gone.removal.by), href: "#games" };
}

function link({ game, sentence, href }) {
  const heading = element("small", {}, ...withNames(words.heading(game)));
  const text = element("span", {}, heading, ...withNames(sentence));
  const clock = game.remote.deadline ? [" ", clockOf(game)] : [];
  return element("a", { href }, text, ...clock);
}

function draw() {
  const notice = noticeOf(newestId);
  fill($("#news"), notice ? [link(notice)] : []);
  $(".news").classList.toggle("idle", !notice);
}
