// Tells you what has happened in the games that are not on the table.

import { serverNow } from "./api.js";
import { $, onPress, say } from "./dom.js";
import { deleted, inbox } from "./live.js";
import * as table from "./table.js";
import * as words from "./words.js";

const MAX_ITEMS = 3;
const SECONDS_IN_VIEW = 20; // News covers the headline, so it does not stay for ever.

const lastSeen = new Map();
let hasHadAnswer = false;
let items = [];

function draw() {
  say($("#news"), items.map((item) => item.sentence).join(" "));
}

function report(game, sentence) {
  if (!sentence || game.id === table.game?.id) return;
  const aboutOtherGames = items.filter((item) => item.id !== game.id);
  const item = { id: game.id, sentence: `${words.title(game.variant)}: ${sentence}`, secondsLeft: SECONDS_IN_VIEW };
  items = [...aboutOtherGames, item].slice(-MAX_ITEMS);
}

function noteChange(game) {
  const before = lastSeen.get(game.id);
  if (before && before.version > game.version) return;
  lastSeen.set(game.id, game);
  if (before && before.version < game.version && !table.wasOwnCancellation(before, game)) {
    report(game, words.news(before, game, serverNow()));
  }
  // An old game that the inbox had no room for comes back to the top when it changes.
  const hasJustChanged = serverNow() - Date.parse(game.updated_at) < 60_000;
  if (!before && hasHadAnswer && hasJustChanged && game.ending) report(game, words.commentary(game));
}

/** A search or an invite that runs out is in no list any more. */
function noteLapse(game) {
  const hasLapsed = game.status === "waiting" && Date.parse(game.remote.invite_expires_at) <= serverNow();
  if (!hasLapsed) return;
  lastSeen.delete(game.id);
  if (!deleted.has(game.id)) report(game, words.lapse(game));
}

inbox.addEventListener("answer", ({ detail: { games } }) => {
  games.forEach(noteChange);
  const listed = new Set(games.map((game) => game.id));
  [...lastSeen.values()].filter((game) => !listed.has(game.id)).forEach(noteLapse);
  hasHadAnswer = true;
  draw();
});
// What you have seen on the table is no news.
table.events.addEventListener("change", () => {
  if (table.game.remote) lastSeen.set(table.game.id, table.game);
  items = items.filter((item) => item.id !== table.game.id);
  draw();
});
setInterval(() => {
  if (document.hidden || $("dialog:modal")) return;
  items.forEach((item) => (item.secondsLeft -= 1));
  items = items.filter((item) => item.secondsLeft > 0);
  draw();
}, 1000);
onPress($("#dismiss-news"), () => {
  items = [];
  draw();
  $("#message").focus({ preventScroll: true });
});
