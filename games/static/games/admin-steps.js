// Steps through a round in the admin. The page has every move already, and this hides the later ones.

for (const replay of document.querySelectorAll(".replay")) {
  const slider = replay.querySelector("input");
  const list = replay.querySelector(".moves");
  if (!slider) continue;
  const last = Number(slider.max);
  const words = replay.querySelector(".this-move div");

  function show(wanted) {
    const step = Math.min(Math.max(wanted, 0), last);
    slider.value = step;
    replay.querySelector("output").textContent = `Move ${step} of ${last}`;
    for (const part of replay.querySelectorAll("[data-move]")) {
      const move = Number(part.dataset.move);
      part.classList.toggle("later", move > step);
      part.classList.toggle("current", move === step);
    }
    const row = list.querySelector(".current");
    words.replaceChildren(...(row ? row.cloneNode(true).childNodes : ["The board is empty."]));
    // scrollIntoView() would move the whole page too.
    if (row) list.scrollTop = row.offsetTop - list.clientHeight / 2;
  }

  slider.addEventListener("input", () => show(Number(slider.value)));
  for (const button of replay.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => show(Number(slider.value) + Number(button.dataset.step)));
  }
  for (const row of list.children) {
    row.addEventListener("click", () => show(Number(row.dataset.move)));
  }
  const turningPoint = list.querySelector("[data-turning-point]");
  // If play went on after a report, the position that the reporter saw matters most.
  const reportedAfter = Number(replay.dataset.reportedAfter ?? last);
  if (reportedAfter < last) show(reportedAfter);
  else show(turningPoint ? Number(turningPoint.dataset.move) : last);
}
