// Your score, your ratings and the leaderboards.

import { act, actOnce } from "./actions.js";
import { call } from "./api.js";
import { options, variants } from "./choices.js";
import { ask, openDialog } from "./dialogs.js";
import { $, element, onPress } from "./dom.js";
import { blocks, openBlockOrReport } from "./safety.js";
import * as table from "./table.js";
import * as words from "./words.js";

export async function refreshStanding() {
  const [scores, ratings] = await Promise.all([call("GET", "/scores"), call("GET", "/ratings")]);
  for (const name of ["played", "wins", "losses", "draws"]) $(`#${name}`).textContent = scores[name];
  drawLines($("#variant-scores"), scores.by_variant.map(words.variantScore));
  drawLines($("#ratings"), ratings.results.map(words.rating));
}

function drawLines(list, lines) {
  list.removeAttribute("aria-busy");
  list.replaceChildren(...lines.map((line) => element("li", {}, line)));
}

function blockOrReportButton(player) {
  const button = element("button", { className: "quiet flag" });
  button.setAttribute("aria-label", `Block or report ${player.name || "Guest"}`);
  onPress(button, () => openBlockOrReport(player));
  return button;
}

async function openLeaderboard() {
  const me = await call("GET", "/players/me");
  const dialog = openDialog("leaderboard-template");
  const menu = $("select", dialog);
  const rows = $("tbody", dialog);
  const more = $(".more", dialog);
  let cursor;

  async function load(from = "") {
    const page = await call("GET", `/leaderboards/${menu.value}?cursor=${from}`);
    if (!from) rows.replaceChildren();
    for (const { rank, player, rating, played } of page.results) {
      const name = element("bdi", {}, player.name || "Guest");
      const menuButton = player.id === me.id ? "" : blockOrReportButton(player);
      const cells = [rank, name, rating, played, menuButton].map((value) => element("td", {}, value));
      rows.append(element("tr", { className: player.id === me.id ? "you" : "" }, ...cells));
    }
    cursor = page.next_cursor;
    more.hidden = !cursor;
    $(".nobody", dialog).hidden = rows.children.length > 0;
    $("table", dialog).hidden = rows.children.length === 0;
  }

  menu.append(...options([...variants.values()]));
  menu.value = table.game?.variant ?? menu.value;
  menu.addEventListener("change", () => act(() => load()));
  onPress(more, () => actOnce("more", () => load(cursor)));
  const reload = () => act(() => load());
  blocks.addEventListener("change", reload);
  dialog.addEventListener("close", () => blocks.removeEventListener("change", reload));
  await load();
}

onPress($("#open-leaderboard"), () => actOnce("leaderboard", openLeaderboard));
onPress($("#reset"), async () => {
  if (!(await ask("Reset your score to zero?", "Reset"))) return;
  act(() => call("POST", "/scores/reset").then(refreshStanding));
});
