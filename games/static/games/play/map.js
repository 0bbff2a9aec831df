// The strategy maps, zoomable.

import { $, enable, onPress, openDialog } from "./dom.js";

const MAX_DEPTH = 4;

export function openMap() {
  const dialog = openDialog("map-template");
  const [difficulty, mark] = dialog.querySelectorAll("select");
  const [frame, image] = [$(".map", dialog), $("img", dialog)];
  let depth = 0;

  function load() {
    image.src = `${document.body.dataset.api}/strategy-maps/${mark.value}?difficulty=${difficulty.value}`;
    image.alt = `Every move of ${difficulty.value} as ${mark.value}, as boards within boards`;
  }

  /** Each step is one level of boards. It centres on the point (x, y) of the frame. */
  function zoom(step, x = frame.clientWidth / 2, y = frame.clientHeight / 2) {
    const next = Math.min(Math.max(depth + step, 0), MAX_DEPTH);
    const scale = 3 ** (next - depth);
    const [left, top] = [(frame.scrollLeft + x) * scale, (frame.scrollTop + y) * scale];
    depth = next;
    image.style.width = `${100 * 3 ** depth}%`;
    frame.scrollTo(left - frame.clientWidth / 2, top - frame.clientHeight / 2);
    enable($("[data-zoom='-1']", dialog), depth > 0);
    enable($("[data-zoom='1']", dialog), depth < MAX_DEPTH);
  }

  difficulty.append(...[...$("#difficulty").options].map((option) => option.cloneNode(true)));
  difficulty.value = $("#difficulty").value;
  dialog.addEventListener("change", load);
  image.addEventListener("error", () => setTimeout(() => dialog.open && load(), 2000));
  for (const button of dialog.querySelectorAll("[data-zoom]")) {
    onPress(button, () => zoom(Number(button.dataset.zoom)));
  }
  image.addEventListener("click", ({ offsetX, offsetY }) =>
    zoom(1, offsetX - frame.scrollLeft, offsetY - frame.scrollTop),
  );
  load();
  zoom(0);
}
