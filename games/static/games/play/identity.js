// The ways in which this browser becomes another player: a link code, or the end of its own.

import { actOnce, inform } from "./actions.js";
import * as api from "./api.js";
import { isOwnDeviceCode, whyNoDeviceCode } from "./codes.js";
import * as dialogs from "./dialogs.js";
import { $, onPress, onSubmit } from "./dom.js";
import * as saved from "./saved.js";

const LINK_KEY = "noughts.link-key";
const OTHER_TAB_MS = 3000;
const FAREWELLS = {
  deleted: "You have been deleted. This is a new guest, with no history.",
  gone: "Your player is gone: it was deleted, or this device was signed out. This is a new guest, with no history.",
  // The other tab may have gone on as a new guest or with a link code.
  followed: "Your player is gone: it was deleted, or this device was signed out.",
};

let isDeleting = false;
let isLeaving = false;

export const farewellFor = (reason) => FAREWELLS[reason] ?? "";

export function start() {
  onSubmit($("#arrive"), ({ link }) => actOnce("link", () => useLinkCode(link.value)));
  onPress($("#delete-me"), () => actOnce("delete", deleteMe));
  api.connection.addEventListener("signed-out", () => startAsNewGuest(whySignedOut()));
  addEventListener("storage", ({ key, newValue }) => {
    if (key === saved.TOKEN && api.token && !isLeaving) followOtherTab(newValue);
  });
}

function followOtherTab(token) {
  if (!token) startAsNewGuest(whySignedOut());
  else if (token !== api.token) reload("");
}

/** The feed or another tab may hear of your own deletion before its answer comes. */
const whySignedOut = () => (isDeleting ? "deleted" : "gone");

function reload(fragment) {
  isLeaving = true;
  history.replaceState(null, "", `${location.pathname}#${fragment}`);
  scrollTo(0, 0);
  location.reload();
}

async function startAsNewGuest(reason) {
  if (isLeaving) return;
  isLeaving = true;
  const isFirstTabToKnow = api.isSavedPlayer();
  if (isFirstTabToKnow) saved.clear();
  else await otherTabsSignUp();
  // An invite or a link code in the address is still of use to the new guest.
  const fields = [...new URLSearchParams(location.hash.slice(1))];
  const address = new URLSearchParams(fields.filter(([name]) => ["invite", "link"].includes(name)));
  address.set("left", reason === "gone" && !isFirstTabToKnow ? "followed" : reason);
  reload(address);
}

/** Gives the tab that has cleared the token time to save a new one, so that both share one guest. */
async function otherTabsSignUp() {
  const giveUpAt = Date.now() + OTHER_TAB_MS;
  while (!saved.get(saved.TOKEN) && Date.now() < giveUpAt) await api.sleep(100);
}

async function deleteMe() {
  const question =
    "Delete yourself for good? Your name, games, score, ratings and streak go from every device, " +
    "and you resign any round in progress.";
  if (!(await dialogs.ask(question, "Delete Me"))) return;
  isDeleting = true;
  try {
    await api.call("DELETE", "/players/me");
    await startAsNewGuest("deleted");
  } finally {
    isDeleting = false;
  }
}

/** Becomes the code's player and reloads, unless that is who is here, or they would rather stay. */
export async function useLinkCode(code) {
  // It works only once, so it is left unused for the device that it was made for.
  if (isOwnDeviceCode(code)) return inform("That is this device's own code. Enter it on your other device.");
  // This comes first, because a token that has died reloads the page, and the code would be lost.
  const me = api.token && (await api.call("GET", "/players/me"));
  const player = await redeem(code);
  if (me) {
    if (me.id === player.id) return giveBack(player.token, "That was your own code: you are that player here already.");
    const question = `Continue as ${player.name || "that player"}? You will leave behind the games and score that are here now.`;
    const wouldRatherStay = (await hasAnythingToLose()) && !(await dialogs.ask(question, "Continue"));
    if (wouldRatherStay) return giveBack(player.token, "Nothing has changed here. If you change your mind, make a new code.");
  }
  // Other tabs would take the token's removal for a deletion. The solved puzzles join that player's.
  saved.clear({ except: [saved.TOKEN, saved.PUZZLES, saved.STREAK] });
  saved.set(saved.TOKEN, player.token);
  reload("");
  await new Promise(() => {}); // The old player must do nothing more before the page reloads.
}

/** Revokes a token that will not be used, so that its player's list has no device that nobody has. */
async function giveBack(token, sentence) {
  const headers = { Authorization: `Bearer ${token}` };
  await api.request("DELETE", "/tokens/current", { headers }).catch(() => {});
  inform(sentence);
}

async function hasAnythingToLose() {
  const { results } = await api.call("GET", "/games?limit=100");
  return results.some((game) => game.version > 0 || game.remote);
}

async function redeem(link_code) {
  // The key is saved, so that the code still works here after a lost answer.
  if (!saved.get(LINK_KEY)) saved.set(LINK_KEY, api.randomKey());
  const headers = { "Idempotency-Key": saved.get(LINK_KEY) };
  try {
    return await api.request("POST", "/tokens", { body: { link_code }, headers });
  } catch (error) {
    throw ["not_found", "invalid_request"].includes(error.code) ? new Error(whyNoDeviceCode(link_code)) : error;
  }
}
