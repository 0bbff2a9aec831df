// The strategy maps, zoomable.

import { ROOT, sleep } from "./api.js";
import { options, variants } from "./choices.js";
import { openDialog } from "./dialogs.js";
import { $, enable, onPress } from "./dom.js";
import { title } from "./words.js";

const MAX_DEPTH = 4;
// The picture's own units: a square board with a margin around it, and a caption below.
const PICTURE_WIDTH = 316;
const MARGIN = 8;
const BOARD = 300;

export function openMap(game) {
  const dialog = openDialog("map-template");
  const [difficulty, you] = dialog.querySelectorAll("select");
  const frame = $(".map", dialog);
  const image = $("img", dialog);
  let depth = 0;

  function load() {
    const name = title(difficulty.value);
    const mark = you.value === "X" ? "O" : "X";
    image.src = `${ROOT}/strategy-maps/${mark}?difficulty=${difficulty.value}`;
    image.alt = `${name}'s moves as ${mark}, as boards within boards`;
    $("p", dialog).textContent =
      `The red ${mark} is ${name}'s move. It often has other replies that it is just as likely to play. ` +
      `Look inside the square that you would take next. Any blue leads to a loss for ${name}. Click to zoom in.`;
    zoom(-depth);
  }

  /** Each step is one level of boards. It centres on the point (x, y) of the frame. */
  function zoom(step, x = frame.clientWidth / 2, y = frame.clientHeight / 2) {
    const next = Math.min(Math.max(depth + step, 0), MAX_DEPTH);
    const scale = 3 ** (next - depth);
    const left = (frame.scrollLeft + x) * scale;
    const top = (frame.scrollTop + y) * scale;
    depth = next;
    image.style.width = `${100 * 3 ** depth}%`;
    frame.scrollTo(left - frame.clientWidth / 2, top - frame.clientHeight / 2);
    enable($("[data-zoom='-1']", dialog), depth > 0);
    enable($("[data-zoom='1']", dialog), depth < MAX_DEPTH);
  }

  /** Along one axis of the picture, the middle of the square that this offset falls in. */
  function middleOfSquare(offset) {
    const pixelsPerUnit = image.clientWidth / PICTURE_WIDTH;
    const squares = 3 ** (depth + 1);
    const side = BOARD / squares;
    const square = Math.floor((offset / pixelsPerUnit - MARGIN) / side);
    const withinBoard = Math.min(Math.max(square, 0), squares - 1);
    return (MARGIN + (withinBoard + 0.5) * side) * pixelsPerUnit;
  }

  difficulty.append(...options(variants.get("classic").difficulties));
  difficulty.value = game.difficulty ?? "easy";
  you.value = game.you ?? "X";
  dialog.addEventListener("change", load);
  image.addEventListener("error", async () => {
    await sleep(2000);
    if (dialog.open) load();
  });
  for (const button of dialog.querySelectorAll("[data-zoom]")) {
    onPress(button, () => zoom(Number(button.dataset.zoom)));
  }
  image.addEventListener("click", ({ offsetX, offsetY }) =>
    zoom(1, middleOfSquare(offsetX) - frame.scrollLeft, middleOfSquare(offsetY) - frame.scrollTop),
  );
  load();
}
