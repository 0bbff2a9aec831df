// Tells you what has happened in the games that are not on the table.

import { $, onPress, say } from "./dom.js";
import { inbox } from "./live.js";
import * as table from "./table.js";
import * as words from "./words.js";

const MAX_ITEMS = 3;

let lastSeen = new Map();
let items = [];

function draw() {
  say($("#news"), items.map((item) => item.sentence).join(" "));
}

function compareWithLastAnswer({ detail: { games } }) {
  const known = lastSeen;
  lastSeen = new Map(games.map((game) => [game.id, game]));
  for (const game of games) {
    if (!known.has(game.id) || game.id === table.game?.id || table.unsent.has(game.id)) continue;
    const sentence = words.news(known.get(game.id), game);
    if (!sentence) continue;
    const aboutOtherGames = items.filter((item) => item.id !== game.id);
    items = [...aboutOtherGames, { id: game.id, sentence }].slice(-MAX_ITEMS);
  }
  draw();
}

/** What you have seen on the table is no news. */
function noteTable() {
  if (table.game.remote) lastSeen.set(table.game.id, table.game);
  items = items.filter((item) => item.id !== table.game.id);
  draw();
}

inbox.addEventListener("answer", compareWithLastAnswer);
table.events.addEventListener("change", noteTable);
onPress($("#dismiss-news"), () => {
  items = [];
  draw();
  $("#message").focus({ preventScroll: true });
});
