// The strategy maps, zoomable. Where each board lies is read from the picture itself.

import { ROOT, sleep } from "./api.js";
import { options, variants } from "./choices.js";
import * as dialogs from "./dialogs.js";
import { $, $$, enable, onPress } from "./dom.js";
import { title } from "./words.js";

// Every board is drawn this wide, and then scaled into its square.
const BOARD = 300;
const RETRY_MS = 2000;

/** A board as `{x, y, scale, boards}`: where it is in the picture's units, and the boards within. */
function readBoard(group, x, y, scale) {
  const boards = [...group.children]
    .filter((child) => child.dataset.board)
    .map((child) => {
      const { a: shrink, e: left, f: top } = child.transform.baseVal.consolidate().matrix;
      return readBoard(child, x + scale * left, y + scale * top, scale * shrink);
    });
  return { x, y, scale, boards };
}

async function readPicture(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  // The page's security policy would refuse the picture's styles, which are not needed here.
  const shapes = (await response.text()).replace(/<style>.*<\/style>/s, "");
  const svg = new DOMParser().parseFromString(shapes, "image/svg+xml").documentElement;
  return { view: svg.viewBox.baseVal, root: readBoard($("[data-board]", svg), 0, 0, 1) };
}

const middleOf = ({ x, y, scale }) => ({ x: x + (scale * BOARD) / 2, y: y + (scale * BOARD) / 2 });

/** How far the point is from the middle of the board, along whichever axis it is further. */
function distance(board, point) {
  const middle = middleOf(board);
  return Math.max(Math.abs(middle.x - point.x), Math.abs(middle.y - point.y));
}

function nearestBoardIn(parent, point) {
  return parent.boards.toSorted((one, other) => distance(one, point) - distance(other, point))[0];
}

/** The boards that hold this point, from the outermost in. A square with a mark holds none. */
function boardsAt(board, point) {
  const nearest = nearestBoardIn(board, point);
  const halfASquare = (board.scale * BOARD) / 6;
  const isInItsSquare = nearest && distance(nearest, point) <= halfASquare;
  return isInItsSquare ? [board, ...boardsAt(nearest, point)] : [board];
}

export function openMap(game) {
  const dialog = dialogs.open("map-template");
  const [difficulty, you] = $$("select", dialog);
  const frame = $(".map", dialog);
  const image = $("img", dialog);
  let picture;
  let path = []; // These are the boards that have been zoomed into. The last fills the frame.

  async function load() {
    const name = title(difficulty.value);
    const mark = you.value === "X" ? "O" : "X";
    const address = `${ROOT}/strategy-maps/${mark}?difficulty=${difficulty.value}`;
    image.src = address;
    image.alt = `${name}'s moves as ${mark}, as boards within boards`;
    image.style.width = "";
    $(".legend", dialog).textContent =
      `The red ${mark} is ${name}'s move. It often has other replies that it is just as likely to play. ` +
      `Tap the square that you would take next to zoom in. Any blue leads to a loss for ${name}.`;
    picture = undefined;
    frame.setAttribute("aria-busy", true);
    const [loaded] = await Promise.all([readPicture(address), image.decode()]).catch(() => []);
    if (!loaded) await sleep(RETRY_MS);
    if (!dialog.open || image.getAttribute("src") !== address) return;
    if (!loaded) return load();
    picture = loaded;
    frame.removeAttribute("aria-busy");
    show([picture.root]);
  }

  /** Frames the last of these boards, with the same margin as the whole picture has. */
  function show(boards) {
    path = boards;
    const { x, y, scale, boards: within } = path.at(-1);
    const { view } = picture;
    image.style.width = `${100 / scale}%`;
    const pixelsPerUnit = image.getBoundingClientRect().width / view.width;
    frame.scrollTo((x + scale * view.x - view.x) * pixelsPerUnit, (y + scale * view.y - view.y) * pixelsPerUnit);
    enable($(".zoom-out", dialog), path.length > 1);
    enable($(".zoom-in", dialog), within.length > 0);
  }

  function zoomToTap({ clientX, clientY }) {
    if (!picture) return;
    const { view, root } = picture;
    const { left, top, width } = image.getBoundingClientRect();
    const unitsPerPixel = view.width / width;
    const point = { x: view.x + (clientX - left) * unitsPerPixel, y: view.y + (clientY - top) * unitsPerPixel };
    // The frame may have been scrolled to another board, so the way down is found afresh.
    const boards = boardsAt(root, point);
    if (boards.length >= path.length) show(boards.slice(0, path.length + 1));
  }

  function zoomIn() {
    const board = path.at(-1);
    if (picture) show([...path, nearestBoardIn(board, middleOf(board))]);
  }

  function zoomOut() {
    if (picture) show(path.slice(0, -1));
  }

  difficulty.append(...options(variants.get("classic").difficulties));
  difficulty.value = game.difficulty ?? "easy";
  you.value = game.you ?? "X";
  dialog.addEventListener("change", load);
  image.addEventListener("click", zoomToTap);
  onPress($(".zoom-in", dialog), zoomIn);
  onPress($(".zoom-out", dialog), zoomOut);
  load();
}
