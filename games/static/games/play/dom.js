// Small helpers. Text always goes in as text, so nothing that a player typed can become markup.

export const $ = (selector, within = document) => within.querySelector(selector);

export const clone = (template) => $(`#${template}`).content.firstElementChild.cloneNode(true);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Leaves unchanged text alone, or a screen reader would announce it again. */
export function say(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Unlike `disabled`, this keeps the keyboard's focus where it is. */
export const enable = (button, enabled) => button.setAttribute("aria-disabled", !enabled);

export const isEnabled = (button) => button.getAttribute("aria-disabled") !== "true";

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

/** Replaces a list's rows if any has changed, and keeps the focus on the link that had it. */
export function fill(list, rows) {
  const shown = [...list.children];
  const isUnchanged = rows.length === shown.length && rows.every((row, index) => row.isEqualNode(shown[index]));
  if (isUnchanged) return;
  const focusedRow = shown.find((row) => row.contains(document.activeElement));
  const focusedHref = focusedRow && $("a", focusedRow).getAttribute("href");
  list.replaceChildren(...rows);
  if (focusedHref) $(`[href="${focusedHref}"]`, list)?.focus({ preventScroll: true });
}
