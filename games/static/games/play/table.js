// The game on the screen, kept in step with the server, which holds the rules.

import { act, tell, untilItWorks } from "./actions.js";
import * as api from "./api.js";
import { Board } from "./board.js";
import { $ } from "./dom.js";
import { deleted, inbox } from "./live.js";
import { sceneChanged } from "./presses.js";
import { drawBoard, drawWords, showResult } from "./screen.js";
import * as words from "./words.js";

/** Raises "change" for every new state of the game, and "outdated" when the lists and the score are. */
export const events = new EventTarget();
export let game;
/** By the id of each game, the one change that the server has yet to answer: `{square}` for a move. */
export const unsent = new Map();
export const board = new Board($("#board"), play, offerAimedSquare);

// The API does not say who called off a round or an offer, so every tab notes when you did.
const ownCancellations = api.savedList("noughts.cancellations");

export function wasOwnCancellation(before, after) {
  return after.version === before.version + 1 && ownCancellations.has(`${before.id}/${before.version}`);
}

function offerAimedSquare(square) {
  $("#place").hidden = square === undefined;
}

/** Puts a game on the screen, and gives it an entry in the history unless it replaces one. */
export function open(next, { replace = false } = {}) {
  const address = `#game=${next.id}`;
  if (replace) history.replaceState(null, "", address);
  else if (location.hash !== address) history.pushState(null, "", address);
  const replacesAnother = game && game.id !== next.id;
  api.saved.set(api.LAST_GAME, next.id);
  show(next);
  if (!replacesAnother) return;
  board.focus();
  scrollTo(0, 0);
}

/** The game as the server has it, or undefined if it has gone. */
async function read(id) {
  try {
    return await api.call("GET", `/games/${encodeURIComponent(id)}`);
  } catch (error) {
    if (!["not_found", "method_not_allowed"].includes(error.code)) throw error;
  }
}

/** Opens this game, or else the last one, or else a new one. */
export async function resume(id = api.saved.get(api.LAST_GAME)) {
  if (!id) return startAfresh();
  const address = location.hash;
  const found = await read(id);
  if (location.hash !== address) return; // The player has gone elsewhere meanwhile.
  if (found) open(found, { replace: true });
  else await replaceGone(id === game?.id ? game : undefined);
}

/** Reads the game again, since another tab or device may have changed it. */
export async function catchUp() {
  if (!game || deleted.has(game.id)) return;
  const asked = game;
  const found = await read(asked.id);
  if (game.id !== asked.id || deleted.has(asked.id)) return;
  if (found) show(found, asked.version);
  else await replaceGone(asked);
}

/** Opens the game that a request gives, unless the player has opened another meanwhile. */
export async function openWhenReady(request, how) {
  const leaving = game?.id;
  const next = await request;
  const isStillWanted = game?.id === leaving;
  if (isStillWanted) open(next, how);
  events.dispatchEvent(new Event("outdated"));
  return isStillWanted;
}

async function untouchedGame() {
  const { results } = await api.call("GET", "/games?variant=classic&mode=computer&status=in_progress");
  const untouched = results.find(({ moves, difficulty }) => !moves.length && difficulty === "easy");
  return untouched ?? api.createGame({ difficulty: "easy" });
}

export const startAfresh = () => openWhenReady(untilItWorks(untouchedGame), { replace: true });

async function replaceGone(gone) {
  if (gone) deleted.add(gone.id);
  if (await startAfresh()) tell(words.gone(gone));
}

/**
 * Draws a Game, unless a newer version of it is on the screen already.
 * If it is older than what the page had when it asked, the server was restored from a backup.
 */
function show(next, versionWhenAsked = 0) {
  const before = game?.id === next.id ? game : undefined;
  const wasRestored = next.version < versionWhenAsked;
  if (before && next.version < before.version && !wasRestored) return;
  // After a restore, the same version can come about again with other moves.
  const isSameVersion = before?.version === next.version && before.updated_at === next.updated_at;
  // A name changes, or is hidden by a block, in no new version.
  if (isSameVersion && words.heading(before) === words.heading(next)) return;
  game = next;
  if (isSameVersion) drawWords(game, unsent.get(game.id));
  else drawChange(before);
  events.dispatchEvent(new Event("change"));
}

function drawChange(before) {
  const isNewRound = before?.round !== game.round;
  const hasJustEnded = Boolean(before && game.ending && (!before.ending || isNewRound));
  const focused = document.activeElement;

  if (before) tell(wasOwnCancellation(before, game) ? "" : words.cancellation(before, game, api.serverNow()));
  if (before?.status !== game.status || isNewRound || game.ending) sceneChanged();
  draw();
  // An offer of a rematch changes a finished game, and must leave its result open or closed.
  const wasAlreadyOver = before && game.ending && !hasJustEnded;
  if (!wasAlreadyOver) showResult(hasJustEnded);

  // The focus follows the game, unless the player is busy elsewhere on the page.
  const isAtTable = $(".table").contains(focused) && !focused.matches("input");
  if (isAtTable && (hasJustEnded || !focused.checkVisibility())) refocus();
  if (hasJustEnded) events.dispatchEvent(new Event("outdated"));
}

function draw() {
  drawBoard(game, board, unsent.get(game.id));
  drawWords(game, unsent.get(game.id));
}

function refocus() {
  const button = [...$("#result").querySelectorAll("button")].find((one) => one.checkVisibility());
  (button ?? board).focus();
}

/**
 * Sends a change to the game on the screen, unless one is on its way already.
 * If the game has moved on, it shows the game as it is and returns the refusal.
 */
export async function send(action, fields = {}) {
  const sent = game;
  if (unsent.has(sent.id)) return;
  unsent.set(sent.id, fields);
  if (["abort", "cancel-rematch"].includes(action)) ownCancellations.add(`${sent.id}/${sent.version}`);
  draw();
  const answer = await api.change(sent, action, fields).catch((error) => error);
  unsent.delete(sent.id);
  const refusal = answer instanceof Error ? answer : undefined;

  if (game.id !== sent.id) {
    events.dispatchEvent(new Event("outdated"));
    if (refusal) tell("Your last press in the game that you left was not accepted.");
    return;
  }
  if (refusal?.code === "not_found") return replaceGone(sent);
  const latest = refusal ? refusal.game : answer;
  if (latest) show(latest, sent.version);
  draw();
  if (refusal && refusal.code !== "nothing_to_undo") tell(words.refusal(refusal));
  return refusal;
}

export function play(square) {
  act(() => send("moves", { square }));
}

let gameWhenAsked;
inbox.addEventListener("ask", () => (gameWhenAsked = game));
inbox.addEventListener("answer", ({ detail: { games, isNews } }) => {
  if (!game?.remote) return;
  const latest = games.find(({ id }) => id === game.id);
  if (latest) show(latest, gameWhenAsked?.id === game.id ? gameWhenAsked.version : 0);
  // It has either been deleted, or been pushed out of the inbox by newer games.
  else if (isNews) catchUp().catch(() => {});
});
board.draw({ board: "-".repeat(9), size: 3 });
