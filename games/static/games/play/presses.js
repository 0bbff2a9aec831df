// The one rule for double presses: the second half never acts on what has just appeared.

const DOUBLE_MS = 500;
const BOUNCE_MS = 140; // too quick to be meant twice, on any button
const NEAR_PX = 24;

let last;

/** Call when something appears or goes, such as a dialog or a new round. */
export function sceneChanged() {
  if (last) last.sceneChanged = true;
}

function isSecondHalf({ detail, clientX, clientY, timeStamp, type }) {
  if (!last) return false;
  const elapsed = timeStamp - last.timeStamp;
  if (type === "click" && detail > 1 && elapsed < BOUNCE_MS) return true;
  const byKey = detail === 0;
  const inPlace = byKey ? last.byKey : !last.byKey && Math.hypot(clientX - last.x, clientY - last.y) < NEAR_PX;
  return last.sceneChanged && inPlace && elapsed < DOUBLE_MS;
}

function filter(event) {
  if (isSecondHalf(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click") {
    last = { timeStamp: event.timeStamp, x: event.clientX, y: event.clientY, byKey: event.detail === 0 };
  }
}

addEventListener("mousedown", filter, true); // on which a menu opens, and the focus moves
addEventListener("click", filter, true);
addEventListener("keydown", (event) => {
  if (!["Enter", " "].includes(event.key)) last = undefined; // moving on is deliberate
  else if (event.repeat && event.key === "Enter") event.preventDefault();
}, true);
