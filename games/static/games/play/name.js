// Your name. Its field shows what the server has, except while you are typing in it.

import { act, refresher } from "./actions.js";
import { call } from "./api.js";
import { $, onSubmit, say } from "./dom.js";

let savedName = "";
let renamesBegun = 0;

export function start() {
  $("#name").addEventListener("change", ({ target }) => rename(target));
  $("#name").addEventListener("input", () => say($("#name-note"), "Your opponents see it."));
  onSubmit($("#introduce"), ({ nickname }) => rename(nickname));
}

export const refresh = refresher(async () => {
  const renamesBefore = renamesBegun;
  const { name } = await call("GET", "/players/me");
  if (renamesBegun === renamesBefore) show(name);
});

function rename(field) {
  const typed = field.value;
  renamesBegun += 1;
  act(async () => {
    try {
      const { name } = await call("PATCH", "/players/me", { body: { name: typed } });
      show(name);
      say($("#name-note"), "Saved. Your opponents see it.");
    } finally {
      // The server may have tidied the name, or refused it.
      if (field.value === typed) field.value = savedName;
    }
  });
}

function show(name) {
  const isBeingEdited = $("#name").value !== savedName;
  if (!isBeingEdited) $("#name").value = name;
  savedName = name;
  if ($("#introduce").contains(document.activeElement) && name) $("#message").focus();
  $("#introduce").hidden = Boolean(name);
}
