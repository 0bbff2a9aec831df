// The leaderboards, in a dialog.

import { act, actOnce } from "./actions.js";
import { call } from "./api.js";
import * as blocks from "./blocks.js";
import * as dialogs from "./dialogs.js";
import { $, element, fill, onPress } from "./dom.js";
import { safetyButton } from "./safety.js";
import * as table from "./table.js";
import { options, variants } from "./variants.js";
import * as words from "./words.js";

export async function openLeaderboard() {
  const dialog = dialogs.open("leaderboard-template", "leaderboard");
  const menu = $("select", dialog);
  let me;
  let entries = [];
  let cursor;

  async function load(from = "") {
    const variant = menu.value;
    me ??= await call("GET", "/players/me");
    const page = await call("GET", `/leaderboards/${variant}?cursor=${from}`);
    if (variant !== menu.value) return;
    entries = from ? [...entries, ...page.results] : page.results;
    cursor = page.next_cursor;
    draw();
  }

  function draw() {
    fill($("tbody", dialog), entries.map((entry) => row(entry, { isYou: entry.player.id === me.id })));
    $(".more", dialog).hidden = !cursor;
    $(".nobody", dialog).hidden = entries.length > 0;
    $("table", dialog).hidden = entries.length === 0;
  }

  menu.append(...options(variants.values()));
  menu.value = table.game()?.variant ?? menu.value;
  menu.addEventListener("change", () => {
    $(".more", dialog).hidden = true; // Its cursor belongs to the other variant.
    act(() => load());
  });
  onPress($(".more", dialog), () => actOnce("more", () => load(cursor)));
  // A block changes only a name, so the pages that have been read stay where they are.
  dialogs.redrawWhileOpen(dialog, blocks.events, draw);
  await load();
}

function row({ rank, player, rating, played }, { isYou }) {
  const roundsPlayed = element("small", {}, `${played} played`);
  return element(
    "tr",
    { className: isYou ? "you" : "" },
    element("td", {}, rank),
    element("td", { className: "name" }, element("bdi", {}, words.playerName(player)), roundsPlayed),
    element("td", {}, rating),
    element("td", {}, isYou ? "" : safetyButton(player)),
  );
}
