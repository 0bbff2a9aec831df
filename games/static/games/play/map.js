// The strategy maps. One board of the picture fills the frame, and each of its squares zooms in.

import { ROOT, sleep } from "./api.js";
import { Board } from "./board.js";
import * as dialogs from "./dialogs.js";
import { $, $$, enable, onPress, say } from "./dom.js";
import * as table from "./table.js";
import { options, variants } from "./variants.js";
import { title } from "./words.js";

const SQUARE = 100; // The picture draws every square this wide, and then scales its board.
const RETRY_MS = 2000;
const TIMEOUT_MS = 15_000;

/** A board as `{cells, x, y, scale, within}`. `within` has, by square, the board that follows. */
function readBoard(group, x, y, scale) {
  const within = new Map();
  for (const child of [...group.children].filter((one) => one.dataset.board)) {
    const { a: shrink, e: left, f: top } = child.transform.baseVal.consolidate().matrix;
    const square = 3 * Math.floor(top / SQUARE) + Math.floor(left / SQUARE);
    within.set(square, readBoard(child, x + scale * left, y + scale * top, scale * shrink));
  }
  return { cells: group.dataset.board, x, y, scale, within };
}

async function readPicture(address) {
  const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new Error(response.statusText);
  // The page's security policy would refuse the picture's styles, which are not needed here.
  const shapes = (await response.text()).replace(/<style>.*<\/style>/s, "");
  const svg = new DOMParser().parseFromString(shapes, "image/svg+xml").documentElement;
  return { view: svg.viewBox.baseVal, root: readBoard($("[data-board]", svg), 0, 0, 1) };
}

export function openMap() {
  const dialog = dialogs.open("map-template", "map");
  const [difficulty, you] = $$("select", dialog);
  const image = $("img", dialog);
  const status = $(".map p", dialog);
  // These buttons lie over the board in view, for a finger, a keyboard and a screen reader alike.
  const squares = new Board($(".board", dialog), { onTap: zoomInto });
  let address;
  let picture;
  let path = []; // These are the boards that have been zoomed into. The last fills the frame.

  async function load() {
    const name = title(difficulty.value);
    const mark = you.value === "X" ? "O" : "X";
    const wanted = `${ROOT}/strategy-maps/${mark}?difficulty=${difficulty.value}`;
    address = wanted;
    image.alt = `${name}'s moves as ${mark}, as boards within boards`;
    $(".legend", dialog).textContent =
      `The red ${mark} is ${name}'s move. It often has other replies that it is just as likely to play. ` +
      `Choose the square that you would take next to zoom in. Any blue leads to a loss for ${name}.`;
    showWords("Loading…");
    while (dialog.open && address === wanted) {
      try {
        return await showPicture(wanted);
      } catch {
        if (address === wanted) showWords("The map could not be loaded. Trying again…");
        await sleep(RETRY_MS);
      }
    }
  }

  function showWords(text) {
    picture = undefined;
    say(status, text);
    image.hidden = true;
    squares.container.hidden = true;
    $(".map", dialog).setAttribute("aria-busy", true);
    $$(".zoom-in, .zoom-out", dialog).forEach((button) => enable(button, false));
  }

  async function showPicture(wanted) {
    const loaded = await readPicture(wanted);
    if (address !== wanted) return;
    image.src = wanted;
    await image.decode();
    if (address !== wanted) return;
    picture = loaded;
    say(status, "");
    image.hidden = false;
    squares.container.hidden = false;
    $(".map", dialog).removeAttribute("aria-busy");
    frame([picture.root]);
  }

  /** Frames the last of these boards, with the same margin as the whole picture has. */
  function frame(boards) {
    path = boards;
    const { cells, x, y, scale, within } = path.at(-1);
    const { view } = picture;
    const left = (x + scale * view.x - view.x) / view.width;
    const top = (y + scale * view.y - view.y) / view.height;
    image.style.width = `${100 / scale}%`;
    image.style.translate = `${-100 * left}% ${-100 * top}%`;
    squares.draw({ board: cells, size: 3, legal_squares: [...within.keys()] });
    enable($(".zoom-out", dialog), path.length > 1);
    enable($(".zoom-in", dialog), within.size > 0);
  }

  function zoomInto(square) {
    const next = picture && path.at(-1).within.get(square);
    if (next) frame([...path, next]);
  }

  /** Zooms into the square that is outlined, or else into the first that has a board. */
  function zoomIn() {
    const open = [...path.at(-1).within.keys()];
    const outlined = Number(squares.tabStop.dataset.square);
    zoomInto(open.includes(outlined) ? outlined : open[0]);
  }

  function zoomOut() {
    if (path.length > 1) frame(path.slice(0, -1));
  }

  const { difficulties } = variants.get("classic");
  difficulty.append(...options(difficulties));
  const played = table.game()?.difficulty;
  difficulty.value = difficulties.some(({ name }) => name === played) ? played : "easy";
  you.value = table.game()?.you ?? "X";
  dialog.addEventListener("change", load);
  dialog.addEventListener("keydown", (event) => {
    const zoom = { "+": zoomIn, "=": zoomIn, "-": zoomOut, Backspace: zoomOut }[event.key];
    if (zoom && picture && !event.ctrlKey && !event.metaKey) zoom();
  });
  onPress($(".zoom-in", dialog), zoomIn);
  onPress($(".zoom-out", dialog), zoomOut);
  load();
}
