// The game on the screen, and what the player can do to it. The server holds the rules.

import { act, actOnce, tell } from "./actions.js";
import * as api from "./api.js";
import { Board } from "./board.js";
import { showChoicesOf } from "./choices.js";
import { ask } from "./dialogs.js";
import { $, copy, onPress, say } from "./dom.js";
import { follow } from "./live.js";
import { openMap } from "./map.js";
import { sceneChanged } from "./presses.js";
import { addressOfRound } from "./review.js";
import { blocks, openBlockOrReport } from "./safety.js";
import { drawGame, showResult } from "./screen.js";
import * as words from "./words.js";

/** Raises "change" for every new state of the game, and "end" when a round ends or a game goes. */
export const events = new EventTarget();
export let game;
/** The ids of games that a list fetched earlier may still hold. */
export const cancelled = new Set();

const board = new Board($("#board"), play, offerAimedSquare);
let watching = new AbortController();

function offerAimedSquare(square) {
  $("#place").hidden = square === undefined;
}

/** Puts a game on the screen, and gives it an entry in the history unless it replaces one. */
export function open(next, { replace = false } = {}) {
  const address = `#game=${next.id}`;
  if (replace) history.replaceState(null, "", address);
  else if (location.hash !== address) history.pushState(null, "", address);
  if (game?.id === next.id) return show(next);
  const isFirstGame = !game;
  api.saved.set(api.LAST_GAME, next.id);
  watching.abort();
  watching = new AbortController();
  showChoicesOf(next);
  show(next);
  if (game.remote) watch(watching.signal);
  if (isFirstGame) return;
  board.focus();
  scrollTo(0, 0);
}

/** Opens this game, or else the last one, or else a new one. */
export async function resume(id = api.saved.get(api.LAST_GAME)) {
  if (!id) return startAfresh();
  try {
    open(await api.call("GET", `/games/${encodeURIComponent(id)}`), { replace: true });
  } catch (error) {
    if (!["not_found", "method_not_allowed"].includes(error.code)) throw error;
    await replaceGone(id === game?.id ? game : undefined);
  }
}

async function startAfresh() {
  const { results } = await api.call("GET", "/games?variant=classic&mode=computer&status=in_progress");
  const untouched = results.find(({ moves, difficulty }) => !moves.length && difficulty === "easy");
  open(untouched ?? (await api.createGame({ difficulty: "easy" })), { replace: true });
  events.dispatchEvent(new Event("end"));
}

async function replaceGone(gone) {
  await startAfresh();
  tell(words.gone(gone));
}

/**
 * Draws a Game, unless a newer version of it is on the screen already.
 * If it is older than the version that its own request sent, the server was restored from a backup.
 */
function show(next, sentVersion = 0) {
  const before = game?.id === next.id ? game : undefined;
  const wasRestored = next.version < sentVersion;
  if (before && before.version >= next.version && !wasRestored) {
    board.preview();
    return;
  }
  game = next;
  const isNewRound = before?.round !== game.round;
  const hasJustEnded = Boolean(before && game.ending && (!before.ending || isNewRound));
  const focused = document.activeElement;

  if (before) tell("");
  if (before?.status !== game.status || isNewRound || game.ending) sceneChanged();
  drawGame(game, board);
  // An offer of a rematch changes a finished game, and must leave its result open or closed.
  const wasAlreadyOver = before && game.ending && !hasJustEnded;
  if (!wasAlreadyOver) showResult(hasJustEnded);

  // The focus follows the game, unless the player is busy elsewhere on the page.
  const isAtTable = $(".table").contains(focused) && !focused.matches("input");
  if (isAtTable && (hasJustEnded || !focused.checkVisibility())) refocus();
  events.dispatchEvent(new Event("change"));
  if (hasJustEnded) events.dispatchEvent(new Event("end"));
}

function refocus() {
  const button = [...$("#result").querySelectorAll("button")].find((one) => one.checkVisibility());
  (button ?? board).focus();
}

/** Follows a remote game: the opponent's arrival, their moves, the clock and the rematch. */
async function watch(stop) {
  let sentVersion;
  function nextWait() {
    sentVersion = game.version;
    return `/games/${game.id}/wait?after=${sentVersion}`;
  }
  function onAnswer(next) {
    if (next.version >= sentVersion && next.version <= game.version) return;
    const youHadOffered = game.remote.rematch_offered_by === game.you && game.round === next.round;
    show(next, sentVersion);
    // The answer to your own withdrawal may come here first, so the words fit either case.
    if (youHadOffered && !next.remote.rematch_offered_by) tell("Your offer of a rematch is off.");
  }
  try {
    await follow(nextWait, onAnswer, stop);
  } catch {
    if (stop.aborted) return;
    act(async () => {
      // Skip a queued action if another game is now open.
      if (!stop.aborted) await replaceGone(game);
    });
  }
}

/** Sends a change. If the game has moved on, shows it as it is and returns the refusal. */
async function send(action, fields) {
  const sentVersion = game.version;
  try {
    show(await api.change(game, action, fields));
  } catch (error) {
    board.preview();
    if (error.code === "not_found") return replaceGone(game);
    if (!error.game) throw error;
    show(error.game, sentVersion);
    if (error.code !== "nothing_to_undo") tell(words.refusal(error));
    return error;
  }
}

/** Wraps an action that is about to be queued, so that it is skipped if another game opens first. */
function onThisGame(action) {
  const { id } = game;
  return async () => {
    if (game.id === id) await action();
  };
}

const once = (name, action) => actOnce(name, onThisGame(action));
const change = (action) => once(action, () => send(action));

function play(square) {
  if ($("#board .pending")) return;
  board.preview(square, "pending");
  const { version } = game;
  async function sendUnlessChanged() {
    if (game.version === version) await send("moves", { square });
  }
  act(onThisGame(sendUnlessChanged));
}

async function resign() {
  const { id, round } = game;
  if (!(await ask("Resign this round?", "Resign"))) return;
  act(async () => {
    // The opponent may have moved while the question was open, so a stale request is sent again.
    while (game.id === id && game.round === round && !game.ending) {
      const refusal = await send("resign");
      if (refusal?.code !== "stale_version") return;
    }
    tell("That round had already ended.");
  });
}

/** Withdraws an invite, or stops looking for a stranger. */
async function cancel() {
  cancelled.add(game.id);
  try {
    await api.call("DELETE", `/games/${game.id}`);
  } catch (error) {
    cancelled.delete(game.id);
    if (error.game) {
      show(error.game);
      return tell("Too late: somebody has just joined. You can abort the round.");
    }
    if (error.code !== "not_found") throw error;
  }
  await startAfresh();
}

async function hint() {
  if (!game.legal_squares.length) return;
  const { square, explanation } = await api.call("GET", `/games/${game.id}/hint`);
  board.highlight("hinted", [square]);
  say($("#coach"), explanation);
}

function closeResult() {
  showResult(false);
  sceneChanged();
  board.focus();
}

function review() {
  location.hash = addressOfRound(game.id, game.round);
}

async function copyInvite() {
  await copy($("#invite-link"));
  say($("#coach"), "Link copied.");
}

const presses = {
  "#restart, #again": () => change("restart"),
  "#undo": () => act(onThisGame(() => send("undo"))),
  "#abort": () => change("abort"),
  "#decline, #result-decline": () => change("cancel-rematch"),
  "#resign": resign,
  "#cancel": () => once("cancel", cancel),
  "#hint": () => once("hint", hint),
  "#place": () => {
    play(board.aimed);
    board.focus();
  },
  "#review, #result-review": review,
  "#result-close": closeResult,
  "#safety": () => openBlockOrReport(game.remote.opponent_player),
  "#open-map": () => openMap(game),
  "#copy": () => act(copyInvite),
};
for (const [selector, action] of Object.entries(presses)) {
  for (const button of document.querySelectorAll(selector)) {
    onPress(button, () => {
      if (game) action();
    });
  }
}
$("#result").addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeResult();
});
// A block changes the opponent's name in no new version, so `show` would ignore it.
async function redrawNames() {
  const fresh = await api.call("GET", `/games/${game.id}`);
  if (fresh.version !== game.version) return show(fresh);
  game = fresh;
  drawGame(game, board);
}
blocks.addEventListener("change", () => act(onThisGame(redrawNames)));
board.draw({ board: "-".repeat(9), size: 3 });
