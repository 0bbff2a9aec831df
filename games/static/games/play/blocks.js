// Whom you block. The API only empties their names, so the page keeps the list to say why.

import { call } from "./api.js";

/** Raises "change" when the list does. */
export const events = new EventTarget();

let blocked = new Map();
/** The names of those who have been unblocked, for the answers that came while they were hidden. */
const restoredNames = new Map();
let changesMade = 0;

export const all = () => [...blocked.values()];

export const has = (player) => blocked.has(player?.id);

/** The name to show. It is empty if they have none, or are blocked. */
export function nameOf(player) {
  if (!player || has(player)) return "";
  return (player.name || restoredNames.get(player.id) || "").trim();
}

export async function load() {
  const changesBefore = changesMade;
  const players = [];
  let cursor = "";
  while (cursor !== null) {
    const page = await call("GET", `/blocks?limit=100&cursor=${cursor}`);
    players.push(...page.results.map(({ player }) => player));
    cursor = page.next_cursor;
  }
  const isOvertaken = changesMade !== changesBefore;
  if (isOvertaken) await load();
  else replaceWith(players);
}

export async function block(player) {
  await call("PUT", `/blocks/${player.id}`);
  changesMade += 1;
  replaceWith([{ id: player.id, name: nameOf(player) }, ...all()]);
}

export async function unblock(player) {
  await call("DELETE", `/blocks/${player.id}`);
  changesMade += 1;
  replaceWith(all().filter(({ id }) => id !== player.id));
}

function replaceWith(players) {
  if (JSON.stringify(players) === JSON.stringify(all())) return;
  for (const { id, name } of all()) restoredNames.set(id, name);
  blocked = new Map(players.map((player) => [player.id, player]));
  events.dispatchEvent(new Event("change"));
}
