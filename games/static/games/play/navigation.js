// The page's history. Each entry is one view, with any dialogs that are open over it.

/** Raises "arrive" at each step, with the trail from before the step as its `detail`. */
export const events = new EventTarget();

/**
 * The address of the view, and then that of each dialog. An address is the text after the #.
 * The browser shows only the last, and keeps the whole trail as the state of the entry.
 */
export let trail = [];

let goingBack;

/** The first word of an address, such as "game" for "game=123". */
export const nameOf = (address) => address.split(/[=&]/)[0];

function replace(next) {
  trail = next;
  history.replaceState({ trail }, "", `#${trail.at(-1)}`);
}

function push(next) {
  trail = next;
  history.pushState({ trail }, "", `#${trail.at(-1)}`);
}

function announce(before) {
  events.dispatchEvent(new CustomEvent("arrive", { detail: before }));
}

/** `isDialog` says whether an address is that of a dialog. */
export function start(isDialog) {
  readEntry(isDialog);
  addEventListener("popstate", () => {
    const before = trail;
    goingBack = undefined;
    readEntry(isDialog);
    announce(before);
  });
}

/** An address that was typed, or was a link on another page, has no trail yet. */
function readEntry(isDialog) {
  const address = location.hash.slice(1);
  if (history.state?.trail) {
    trail = history.state.trail;
  } else if (!isDialog(address)) {
    replace([address]);
  } else if (trail.length) {
    replace([trail[0], address]);
  } else {
    // The dialog gets a view beneath it, so that Back closes it and stays on this page.
    replace(["play"]);
    push(["play", address]);
  }
}

/**
 * Goes to a view. If that view is under the open dialogs, this goes back to it. Any other view
 * replaces the history's entry for the topmost dialog, so that Back does not open that again.
 */
export function go(address) {
  const before = trail;
  const dialogCount = trail.length - 1;
  if (dialogCount && trail[0] === address) return void back(dialogCount);
  if (dialogCount || trail[0] === address) replace([address]);
  else push([address]);
  announce(before);
}

/** Gives the view another address, with no step in the history. It does nothing under a dialog. */
export function rename(address) {
  if (trail.length === 1) replace([address]);
}

export const addDialog = (address) => push([...trail, address]);

/** Goes back once, however often it is called meanwhile. It resolves on arrival. */
export function back(steps = 1) {
  goingBack ??= new Promise((arrived) => {
    events.addEventListener("arrive", arrived, { once: true });
    history.go(-steps);
  });
  return goingBack;
}
