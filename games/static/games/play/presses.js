// Ignore the second click of a double click if the first one changed the screen.

const DOUBLE_MS = 500;
const BOUNCE_MS = 140; // Nobody means two clicks this close together, on any button.
const NEAR_PX = 24;

let lastClick;

export function start() {
  // A menu opens, and the focus moves, as the button goes down, so that is filtered too.
  addEventListener("mousedown", filterClick, true);
  addEventListener("click", filterClick, true);
  addEventListener("keydown", filterKey, true);
}

/** Call when something appears or goes, such as a dialog or a new round. */
export function sceneChanged() {
  if (lastClick) lastClick.changedScene = true;
}

/** `detail` counts a mouse's clicks in a row, and is 0 for a key. */
const isByKey = (event) => event.detail === 0;

function isInSamePlace(event) {
  if (isByKey(event) || lastClick.byKey) return isByKey(event) && lastClick.byKey;
  return Math.hypot(event.clientX - lastClick.x, event.clientY - lastClick.y) < NEAR_PX;
}

function isSecondClick(event) {
  if (!lastClick) return false;
  const elapsed = event.timeStamp - lastClick.timeStamp;
  if (event.type === "click" && event.detail > 1 && elapsed < BOUNCE_MS) return true;
  return lastClick.changedScene && isInSamePlace(event) && elapsed < DOUBLE_MS;
}

function filterClick(event) {
  if (isSecondClick(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click") {
    lastClick = { timeStamp: event.timeStamp, x: event.clientX, y: event.clientY, byKey: isByKey(event) };
  }
}

function filterKey(event) {
  // Any other key shows that the player has moved on, so their next press is deliberate.
  if (event.key !== "Enter" && event.key !== " ") lastClick = undefined;
  if (event.key === "Enter" && event.repeat) event.preventDefault();
}
