// Starts the page, and opens whatever the address names: a game, a round, an invite or a link code.

import { act, actOnce, tell } from "./actions.js";
import * as api from "./api.js";
import { chosen, loadVariants } from "./choices.js";
import { closeDialogs } from "./dialogs.js";
import { $, onSubmit } from "./dom.js";
import { followInbox, refreshLists } from "./lists.js";
import { loadName, useLinkCode } from "./player.js";
import { openReview } from "./review.js";
import { blocks } from "./safety.js";
import { refreshStanding } from "./standing.js";
import * as table from "./table.js";

async function route() {
  const address = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (address.round) return openRound(...address.round.split("/"));
  try {
    if (address.invite) return await join(address.invite, { replace: true });
    if (address.link && (await useLinkCode(address.link))) return;
  } catch (error) {
    await table.resume(table.game?.id);
    throw error;
  }
  await table.resume(address.game ?? table.game?.id);
}

/** A finished round opens over whichever game is on the table. */
async function openRound(gameId, number) {
  const address = location.hash;
  const leave = () => history.replaceState(null, "", `#game=${table.game.id}`);
  if (!table.game) {
    await table.resume();
    history.replaceState(null, "", address);
  }
  try {
    const dialog = await openReview(gameId, number);
    dialog.addEventListener("close", () => {
      if (location.hash === address) leave();
    });
  } catch (error) {
    leave();
    if (error.code !== "not_found") throw error;
    tell("That round is not one of yours, or is no longer kept.");
  }
}

async function join(invite, how) {
  try {
    table.open(await api.call("POST", "/games/join", { body: { invite } }), how);
  } catch (error) {
    if (!error.game) throw error;
    // For its host, the link is simply the way back to the game.
    table.open(error.game, how);
    if (error.game.status === "waiting") tell(error.message);
  }
}

async function newGame() {
  const { mode, variant, ...rest } = chosen();
  if (mode !== "stranger") return table.open(await api.createGame({ mode, variant, ...rest }));
  const game = await api.call("POST", "/games/match", { body: { variant } });
  table.open(game);
  if (game.variant !== variant) tell("You can play one stranger at a time, so here is that game.");
}

// If one fails, the inbox's next answer brings another.
const refresh = () => Promise.all([refreshLists(), refreshStanding()]).catch(() => {});

onSubmit($("#choices"), () => actOnce("new game", () => newGame().then(refresh)));
onSubmit($("#join"), ({ code }) =>
  actOnce("join", async () => {
    await join(code.value);
    code.value = "";
  }),
);
addEventListener("hashchange", () => {
  closeDialogs();
  act(route).then(refresh);
});
blocks.addEventListener("change", () => act(refresh));
table.events.addEventListener("end", refresh);

act(async () => {
  await loadVariants();
  try {
    await route();
  } finally {
    followInbox(refresh);
    loadName().catch(() => {});
  }
});
