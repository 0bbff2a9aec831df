// Who you are: your name, and the code that brings you to another device.

import { act, actOnce } from "./actions.js";
import { LAST_GAME, TOKEN, call, randomKey, request, saved } from "./api.js";
import { ask, openDialog } from "./dialogs.js";
import { $, copy, linkTo, onPress, onSubmit, onlyThisMachine, say } from "./dom.js";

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

/** Becomes the code's player and reloads, unless the one who is here would rather stay. */
export async function useLinkCode(link_code) {
  const question = "Continue as that player? You will leave behind the games and score that are here now.";
  if (saved.get(TOKEN) && !(await ask(question, "Continue"))) return false;
  const { token } = await request("POST", "/tokens", { body: { link_code }, headers: { "Idempotency-Key": randomKey() } });
  saved.set(TOKEN, token);
  const [latest] = (await call("GET", "/games?limit=1")).results;
  saved.set(LAST_GAME, latest?.id ?? "");
  history.replaceState(null, "", location.pathname);
  location.reload();
  return true;
}

$("#name").addEventListener("change", ({ target }) => rename(target.value));
onSubmit($("#introduce"), ({ nickname }) => rename(nickname.value));
onPress($("#open-link"), () => actOnce("link", showLinkCode));
onSubmit($("#arrive"), ({ link }) => actOnce("link", () => useLinkCode(link.value)));
// Another tab has become somebody else.
addEventListener("storage", (event) => {
  if (event.key === TOKEN && event.oldValue) location.reload();
});
