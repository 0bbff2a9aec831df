// Your games: those that wait for you, the rest that are open, and the latest that have ended.

import { actOnce, inform, refresher, tell } from "./actions.js";
import * as blocks from "./blocks.js";
import { setClock } from "./clocks.js";
import { ask } from "./dialogs.js";
import { $, batched, element, fill, onPress } from "./dom.js";
import { byLatestChange, byUrgency, waitsForYou } from "./facts.js";
import { linkToGame } from "./links.js";
import { sceneChanged } from "./presses.js";
import { safetyButton } from "./safety.js";
import * as store from "./store.js";
import * as table from "./table.js";
import * as words from "./words.js";

const TITLE = document.title;

const redraw = batched(draw);

export function start() {
  store.onChange(redraw);
  table.events.addEventListener("open", redraw);
  blocks.events.addEventListener("change", redraw);
}

/** The feed has only remote games, so the others are read as lists. */
export const refresh = refresher(async () => {
  const held = store.all().filter((game) => !game.remote && !game.ending);
  // The second list has the newest games, including those that have ended.
  const lists = await Promise.all(["status=in_progress&limit=100", "limit=20"].map(store.readList));
  await store.readMissing(held, lists.flat());
  $("#games").removeAttribute("aria-busy");
});

function draw() {
  const listed = store.all();
  const due = listed.filter(waitsForYou).sort(byUrgency);
  const rest = listed.filter((game) => !waitsForYou(game)).sort(byLatestChange);
  const isOver = (game) => game.ending && !game.remote?.rematch_offered_by;
  const open = rest.filter((game) => !isOver(game));
  fill($("#games"), [...due, ...open, ...rest.filter(isOver)].map(row));
  document.title = due.length ? `(${due.length}) ${TITLE}` : TITLE;
}

function row(game) {
  const description = element("span", {}, words.heading(game), element("small", {}, words.progress(game)));
  const link = linkToGame(game.id, description, game.remote || game.ending ? stateOf(game) : "");
  link.setAttribute("aria-current", game.id === table.gameId);
  link.classList.toggle("due", waitsForYou(game));
  // An unfinished game on the table has Start Over instead, and a remote round has to end first.
  const isRemovable = game.ending || !(game.remote || game.id === table.gameId);
  const safety = safetyButton(game.remote?.opponent_player, game.id);
  return element("li", {}, link, isRemovable ? removeButton(game) : "", safety);
}

function stateOf(game) {
  const clock = setClock(element("time"), game.remote?.deadline);
  return element("small", { className: "state" }, words.standing(game), " ", clock);
}

function removeButton(game) {
  const button = element("button", { className: "quiet" }, "Remove");
  button.setAttribute("aria-label", `Remove ${words.heading(game)}`);
  button.dataset.key = `remove ${game.id}`; // Two games can look alike, and `fill` must tell them apart.
  onPress(button, () => actOnce("remove", () => remove(store.get(game.id))));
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
  sceneChanged(); // The next game's Remove slides under the pointer, where a double press would hit it.
  if (table.gameId === game.id && (await table.startAfresh())) inform("You removed that game. Here is another.");
  $("#games-title").focus({ preventScroll: true });
}
