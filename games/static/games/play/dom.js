// Small helpers. Text always goes in as text, so nothing that a player typed can become markup.

export const $ = (selector, within = document) => within.querySelector(selector);

export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

export const clone = (template) => $(`#${template}`).content.firstElementChild.cloneNode(true);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Leaves unchanged text alone, or a screen reader would announce it again. */
export function say(target, text) {
  if (target.textContent !== text) target.replaceChildren(...withNames(text));
}

/** Splits a sentence at its names, so that the style can shorten a long one and leave the rest in view. */
export function withNames(sentence) {
  // words.js puts each name between these two isolates, which no name can hold.
  const parts = sentence.split(/\u2068(.*?)\u2069/);
  const person = (name) => ["\u2068", element("bdi", { className: "person" }, name), "\u2069"];
  return parts.flatMap((part, index) => (index % 2 ? person(part) : part)).filter(Boolean);
}

/** Unlike `disabled`, this keeps the keyboard's focus where it is. */
export const enable = (button, enabled) => button.setAttribute("aria-disabled", !enabled);

export const isEnabled = (button) => button.getAttribute("aria-disabled") !== "true";

/** Safari before 17.4 has no checkVisibility(). */
export const isShown = (target) => target.getClientRects().length > 0;

/** Makes a function that draws once, however often it is called while one answer is applied. */
export function batched(draw) {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      draw();
    });
  };
}

export function onPress(button, action) {
  button.addEventListener("click", () => {
    if (isEnabled(button)) action();
  });
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action(form.elements);
  });
}

/** The clipboard's own API is missing over plain HTTP. */
export async function copy(input) {
  input.select();
  return document.execCommand("copy") || navigator.clipboard.writeText(input.value);
}

/** A link to this page. A fragment is never sent to the server, so it stays out of the logs. */
export const linkTo = (fragment) => `${location.origin}${location.pathname}#${fragment}`;

export const onlyThisMachine = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);

/** Gives a list these rows. One that is there already stays, so it keeps the focus and is not read out again. */
export function fill(list, rows) {
  list.removeAttribute("aria-busy");
  const focused = list.contains(document.activeElement) ? document.activeElement : undefined;
  const spare = new Set(list.children);
  const wanted = rows.map((row) => {
    const same = [...spare].find((shown) => shown.isEqualNode(row));
    spare.delete(same);
    return same ?? row;
  });
  spare.forEach((row) => row.remove());
  wanted.forEach((row, index) => {
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  });
  if (focused && focused !== document.activeElement) refocus(list, focused);
}

/** Focuses the link or the button that has taken this one's place. */
function refocus(list, lost) {
  const keyOf = (control) => control.dataset.key ?? control.getAttribute("href");
  const successor = $$("[href], [data-key]", list).find((control) => keyOf(control) === keyOf(lost));
  successor?.focus({ preventScroll: true });
}
