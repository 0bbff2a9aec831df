// Ties the page to the API. The one piece of state is the latest Game; the server holds the rules.

import * as api from "./api.js";
import { Board } from "./board.js";
import { chosen, listDifficulties, showChoicesOf } from "./choices.js";
import { $, onPress, say } from "./dom.js";
import { openMap } from "./map.js";
import { openReview } from "./review.js";
import { drawGame, drawResult, drawScores } from "./screen.js";

const GAME = "noughts.game";
const FIRST_GAME = { difficulty: "easy" };
const AWAY = "The server is away. Trying again…";

const board = new Board($("#board"), (square) => change("moves", { square }));
const result = $("#result");
let game;
let busy = false;
let queue = Promise.resolve();
let watching = new AbortController();

/** Runs actions one at a time, in the order asked, and deals with their refusals. */
function act(action) {
  queue = queue.then(async () => {
    say($("#notice"), "");
    await action().catch(recover).catch(report);
  });
  return queue;
}

async function recover(error) {
  // The game had moved on: the refusal carries it as it now is.
  if (error.game) return show(error.game);
  if (error.code !== "not_found") throw error;
  await start();
  say($("#notice"), "That game has gone, so here is a new one.");
}

function report(error) {
  say($("#notice"), error.message);
}

/** As `act`, but dropped while another such is pending: a double click counts once. */
async function actOnce(action) {
  if (busy) return;
  busy = true;
  await act(action);
  busy = false;
}

function change(action, fields) {
  return actOnce(async () => show(await api.change(game, action, fields)));
}

function show(next) {
  const before = game?.id === next.id ? game : undefined;
  if (before && before.version > next.version) return; // a slow answer, overtaken
  game = next;
  drawGame(game, board);
  drawResult(game);
  if (!game.ending) result.close();
  else if (before && (!before.ending || before.round !== game.round)) announceResult();
  if (!before) {
    api.saved.set(GAME, game.id);
    showChoicesOf(game);
    watching.abort();
    watching = new AbortController();
    if (game.remote) watch(watching.signal);
  }
}

function announceResult() {
  result.showModal();
  refreshScores().catch(report);
}

/** Follows a remote game: the friend's arrival, their moves, the clock and the rematch. */
async function watch(signal) {
  try {
    while (!signal.aborted) {
      const next = await api.waitForChange(game, signal);
      if (!signal.aborted && next.version > game.version) show(next);
    }
  } catch (error) {
    // By its turn in the queue, the page may have left this game on purpose.
    act(async () => signal.aborted || Promise.reject(error));
  }
}

async function refreshScores() {
  drawScores(await api.call("GET", "/scores"));
}

async function start(choices = FIRST_GAME) {
  show(await api.createGame(choices));
  await refreshScores();
}

async function resume() {
  const id = api.saved.get(GAME);
  if (!id) return start();
  show(await api.call("GET", `/games/${id}`));
  await refreshScores();
}

async function join(invite) {
  if (!game && api.saved.get(GAME)) await resume().catch(() => {});
  try {
    const joined = await api.call("POST", "/games/join", { body: { invite } });
    if (joined.id === game?.id || (await leave().catch(() => true))) show(joined);
    else say($("#notice"), "Your seat is kept. Open that invite again after this round.");
  } catch (error) {
    if (error.game) show(error.game);
    if (!game) await start();
    // For its host, the link is simply the way back to a game in play.
    if (!error.game?.remote.opponent_player) report(error);
  }
  await refreshScores();
}

/** Joins by the invite in the address, if there is one, and takes it out of the history. */
function followLink() {
  const invite = new URLSearchParams(location.hash.slice(1)).get("invite");
  if (!invite) return undefined;
  return join(invite).then(() => history.replaceState(null, "", "/"));
}

/** Leaves no friend stranded: withdraws an invite, or resigns. False if the player thinks again. */
async function leave() {
  if (game?.status === "waiting") {
    await api.call("DELETE", `/games/${game.id}`).catch((error) => {
      if (error.code !== "not_found") throw error;
    });
  } else if (game?.remote && !game.ending) {
    if (!confirm("Resign this round?")) return false;
    show(await api.change(game, "resign"));
    result.close();
  }
  return true;
}

async function startOver() {
  result.close();
  if (!(await leave())) return;
  const { remote } = game;
  if (remote && !remote.opponent_player) {
    // With nobody across the table, starting over means a new invite.
    return start({ mode: "remote", mark: game.you, turn_seconds: remote.turn_seconds });
  }
  const { mode, ...choices } = chosen();
  show(await api.change(game, "restart", mode === "computer" && game.difficulty ? choices : {}));
}

async function hint() {
  const asked = game;
  const { hint } = await api.request("GET", `/positions/${asked.board}`);
  if (game !== asked || !hint) return;
  board.highlight("hinted", [hint.square]);
  say($("#coach"), hint.explanation);
}

function review() {
  result.close();
  actOnce(() => openReview(game));
}

function onSubmit(form, action) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await actOnce(action);
    $("#message").scrollIntoView({ block: "nearest" });
  });
}

onPress($("#restart"), () => actOnce(startOver));
onPress($("#again"), () => actOnce(startOver));
// The answer can come between the halves of a double click, which must not undo twice.
onPress($("#undo"), (click) => click.detail < 2 && change("undo"));
onPress($("#resign"), () => change("resign"));
onPress($("#hint"), () => act(hint));
onPress($("#review"), review);
onPress($("#result-review"), review);
onPress($("#result-close"), () => result.close());
onPress($("#open-map"), openMap);
onPress($("#reset"), () => act(async () => drawScores(await api.call("POST", "/scores/reset"))));
onPress($("#copy"), () => {
  $("#invite-link").select();
  navigator.clipboard?.writeText($("#invite-link").value).then(() => say($("#coach"), "Link copied."), report);
});
onSubmit($("#choices"), async () => (await leave()) && start(chosen()));
onSubmit($("#join"), () => join($("#code").value));
$("#name").addEventListener("change", ({ target }) =>
  act(() => api.call("PATCH", "/players/me", { body: { name: target.value } })),
);
addEventListener("hashchange", () => act(async () => followLink()));
api.connection.addEventListener("away", () => say($("#notice"), AWAY));
api.connection.addEventListener("back", () => $("#notice").textContent === AWAY && say($("#notice"), ""));

board.draw({ board: "---------" });
act(async () => {
  listDifficulties((await api.request("GET", "/difficulties")).results);
  await (followLink() ?? resume());
  $("#name").value ||= (await api.call("GET", "/players/me")).name;
});
