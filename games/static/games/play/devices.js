// Your devices: the list of them, signing one out, and the code that adds another.

import { actOnce, refresher } from "./actions.js";
import { call } from "./api.js";
import { rememberDeviceCode } from "./codes.js";
import * as dialogs from "./dialogs.js";
import { $, copy, element, fill, linkTo, onPress, onlyThisMachine, say } from "./dom.js";
import * as views from "./views.js";
import { when } from "./words.js";

export function start() {
  onPress($("#open-link"), () => actOnce("link", showLinkCode));
}

export const refresh = refresher(async () => {
  const { results } = await call("GET", "/tokens");
  const thisOneFirst = results.sort((one, other) => other.current - one.current);
  fill($("#devices"), thisOneFirst.map(row));
});

function row({ id, label, current, created_at }) {
  const name = current ? "This device" : label || "Another device";
  const since = `Since ${when(created_at)}`;
  const text = element("span", {}, element("bdi", {}, name), element("small", {}, since));
  if (current) return element("li", {}, text);
  const button = element("button", {}, "Sign Out");
  button.setAttribute("aria-label", `Sign Out ${name}. ${since}`);
  button.dataset.key = id;
  onPress(button, () => actOnce("sign out", () => signOut(id)));
  return element("li", {}, text, button);
}

async function signOut(id) {
  if (!(await dialogs.ask("Sign that device out? It will need a new code to come back.", "Sign Out"))) return;
  await call("DELETE", `/tokens/${id}`).catch((error) => {
    if (error.code !== "not_found") throw error;
  });
  await refresh();
  views.focus();
}

async function showLinkCode() {
  const { code } = await call("POST", "/link-codes");
  rememberDeviceCode(code);
  const dialog = dialogs.open("link-template", "link-code");
  $(".code", dialog).textContent = code;
  $("input", dialog).value = linkTo(`link=${code}`);
  $(".local-only", dialog).hidden = !onlyThisMachine;
  onPress($(".copy", dialog), () => copy($("input", dialog)).then(() => say($(".copy", dialog), "Copied")));
  dialog.addEventListener("close", refresh);
}
