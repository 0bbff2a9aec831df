// Who you are: your name, the code that brings you to another device, and your deletion.

import { act, actOnce, untilItWorks } from "./actions.js";
import { LAST_GAME, TOKEN, call, randomKey, request, saved } from "./api.js";
import { whyNoDeviceCode } from "./codes.js";
import { ask, openDialog } from "./dialogs.js";
import { $, copy, linkTo, onPress, onSubmit, onlyThisMachine, say } from "./dom.js";

const LINK_KEY = "noughts.link-key";

export async function loadName() {
  showName(await call("GET", "/players/me"));
}

function showName({ name }) {
  if (document.activeElement !== $("#name")) $("#name").value = name;
  if ($("#introduce").contains(document.activeElement) && name) $("#message").focus();
  $("#introduce").hidden = Boolean(name);
}

const rename = (name) => act(async () => showName(await call("PATCH", "/players/me", { body: { name } })));

async function showLinkCode() {
  const { code } = await call("POST", "/link-codes");
  const dialog = openDialog("link-template");
  $(".code", dialog).textContent = code;
  $("input", dialog).value = linkTo(`link=${code}`);
  $(".local-only", dialog).hidden = !onlyThisMachine;
  onPress($(".copy", dialog), () => copy($("input", dialog)).then(() => say($(".copy", dialog), "Copied")));
}

/** Whether the guest in this browser has done anything that they would miss. */
async function hasAnythingToLose() {
  if (!saved.get(TOKEN)) return false;
  const { results } = await call("GET", "/games?limit=100");
  return results.some((game) => game.version > 0 || game.remote);
}

/** The key is saved, so that a code still works after a lost answer and a reload. */
function linkKey() {
  if (!saved.get(LINK_KEY)) saved.set(LINK_KEY, randomKey());
  return saved.get(LINK_KEY);
}

async function redeem(link_code) {
  try {
    return await request("POST", "/tokens", { body: { link_code }, headers: { "Idempotency-Key": linkKey() } });
  } catch (error) {
    throw ["not_found", "invalid_request"].includes(error.code) ? new Error(whyNoDeviceCode(link_code)) : error;
  }
}

/** The game in progress that changed last. One that has been played in comes before one that has not. */
async function gameInPlay() {
  const { results } = await call("GET", "/games?status=in_progress&limit=100");
  const latestFirst = results.toSorted((one, other) => other.updated_at.localeCompare(one.updated_at));
  return latestFirst.find((game) => game.moves.length || game.remote) ?? latestFirst[0];
}

function startAgain(fragment = "") {
  history.replaceState(null, "", location.pathname + fragment);
  scrollTo(0, 0);
  location.reload();
}

/** Becomes the code's player and reloads, unless the one who is here would rather stay. */
export async function useLinkCode(code) {
  const question = "Continue as that player? You will leave behind the games and score that are here now.";
  if ((await hasAnythingToLose()) && !(await ask(question, "Continue"))) return false;
  const { token } = await redeem(code);
  saved.set(TOKEN, token);
  saved.set(LAST_GAME, ""); // The old player's last game must not outlast their token.
  saved.set(LAST_GAME, (await untilItWorks(gameInPlay))?.id ?? "");
  startAgain();
  return true;
}

async function deleteMe() {
  const question =
    "Delete yourself for good? Your name, games, score and ratings go from every device, " +
    "and you resign any round in progress.";
  if (!(await ask(question, "Delete Me"))) return;
  await call("DELETE", "/players/me");
  saved.clear();
  startAgain("#deleted");
}

$("#name").addEventListener("change", ({ target }) => rename(target.value));
onSubmit($("#introduce"), ({ nickname }) => rename(nickname.value));
onPress($("#open-link"), () => actOnce("link", showLinkCode));
onSubmit($("#arrive"), ({ link }) => actOnce("link", () => useLinkCode(link.value)));
onPress($("#delete-me"), () => actOnce("delete", deleteMe));
// Another tab has become somebody else.
addEventListener("storage", (event) => {
  if (event.key === TOKEN && event.oldValue) location.reload();
});
