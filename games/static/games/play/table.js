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
import { openReview } from "./review.js";
import { drawGame, showResult } from "./screen.js";
import * as words from "./words.js";

/** Raises "change" for every new state of the game, and "end" when a round ends or a game goes. */
export const events = new EventTarget();
export let game;
/** The ids of games that a list fetched earlier may still hold. */
export const cancelled = new Set();

const board = new Board($("#board"), play, (square) => ($("#place").hidden = square === undefined));
let watching = new AbortController();

/** Puts a game on the screen, and gives it an entry in the history unless it replaces one. */
export function open(next, { replace = false } = {}) {
  const address = `#game=${next.id}`;
  if (location.hash !== address) history[replace ? "replaceState" : "pushState"](null, "", address);
  if (game?.id === next.id) return show(next);
  const first = !game;
  api.saved.set(api.LAST_GAME, next.id);
  watching.abort();
  watching = new AbortController();
  showChoicesOf(next);
  show(next);
  if (game.remote) watch(watching.signal);
  if (first) return;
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

function show(next) {
  const before = game?.id === next.id ? game : undefined;
  if (before && before.version >= next.version) return board.preview(); // overtaken, or no news
  game = next;
  const focused = document.activeElement;
  const ended = game.ending && before && (!before.ending || before.round !== game.round);
  if (before) tell("");
  if (before?.status !== game.status || before.round !== game.round || game.ending) sceneChanged();
  drawGame(game, board);
  if (ended || !before || !game.ending) showResult(Boolean(ended));
  // The focus follows the game, unless the player is busy elsewhere on the page.
  if ($(".table").contains(focused) && !focused.matches("input") && (ended || !focused.checkVisibility())) refocus();
  events.dispatchEvent(new Event("change"));
  if (ended) events.dispatchEvent(new Event("end"));
}

function refocus() {
  const button = [...$("#result").querySelectorAll("button")].find((one) => one.checkVisibility());
  (button ?? board).focus();
}

/** Follows a remote game: the opponent's arrival, their moves, the clock and the rematch. */
function watch(stop) {
  function onAnswer(next) {
    if (next.version <= game.version) return;
    // The answer to your own withdrawal may come here first, so the words fit either case.
    const offered = game.remote.rematch_offered_by === game.you && game.round === next.round;
    show(next);
    if (offered && !next.remote.rematch_offered_by) tell("Your offer of a rematch is off.");
  }
  follow(() => `/games/${game.id}/wait?after=${game.version}`, onAnswer, stop).catch(() =>
    // By its turn in the queue, the page may have left this game on purpose.
    stop.aborted || act(() => stop.aborted || replaceGone(game)),
  );
}

/** Sends a change. If the game has moved on, shows it as it is and gives the refusal. */
async function send(action, fields) {
  try {
    show(await api.change(game, action, fields));
  } catch (error) {
    board.preview();
    if (error.code === "not_found") return replaceGone(game);
    if (!error.game) throw error;
    show(error.game);
    if (error.code !== "nothing_to_undo") tell(words.refusal(error));
    return error;
  }
}

/** By an action's turn in the queue another game may be open, and it must not fall on that one. */
function onThisGame(action) {
  const { id } = game;
  return () => game.id === id && action();
}

const once = (name, action) => actOnce(name, onThisGame(action));
const change = (action) => once(action, () => send(action));

function play(square) {
  if ($("#board .pending")) return;
  board.preview(square, "pending");
  const { version } = game;
  act(onThisGame(() => game.version === version && send("moves", { square })));
}

async function resign() {
  const { id, round } = game;
  if (!(await ask("Resign this round?", "Resign"))) return;
  act(async () => {
    // The opponent may have moved while the question was open.
    do {
      if (game.id !== id || game.round !== round || game.ending) return tell("That round had already ended.");
    } while ((await send("resign"))?.code === "stale_version");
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

const review = () => once("review", () => openReview({ ...game, squares: game.moves.map((move) => move.square) }));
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
  "#open-map": () => openMap(game),
  "#copy": () => act(() => copy($("#invite-link")).then(() => say($("#coach"), "Link copied."))),
};
for (const [selector, action] of Object.entries(presses)) {
  for (const button of document.querySelectorAll(selector)) onPress(button, () => game && action());
}
$("#result").addEventListener("keydown", ({ key }) => key === "Escape" && closeResult());
board.draw({ board: "-".repeat(9), size: 3 });
