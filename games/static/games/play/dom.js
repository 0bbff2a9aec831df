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

/** Calls `action` for each press of an enabled button, with the click. */
export function onPress(button, action) {
  button.addEventListener("click", (click) => {
    if (button.getAttribute("aria-disabled") !== "true") action(click);
  });
}

/** Shows a template's dialog, which leaves the page when it closes. */
export function openDialog(template) {
  const dialog = document.body.appendChild(clone(template));
  onPress($("[data-close]", dialog), () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  dialog.showModal();
  return dialog;
}
