// Keeps a moderator's typed reason and ticked rows through "No, take me back".

const KEY = "noughts.admin-draft";

function keepDraft({ currentTarget: link }) {
  const fields = new FormData(link.closest("form"));
  const draft = { path: link.pathname, reason: fields.get("reason"), ticked: fields.getAll("_selected_action") };
  sessionStorage.setItem(KEY, JSON.stringify(draft));
}

function restoreDraft() {
  const draft = JSON.parse(sessionStorage.getItem(KEY));
  sessionStorage.removeItem(KEY);
  const field = document.querySelector("input[name=reason]");
  if (!field || draft?.path !== location.pathname) return;
  field.value = draft.reason;
  for (const box of document.querySelectorAll("input.action-select")) {
    // A click lets Django count the ticked rows.
    if (draft.ticked.includes(box.value) && !box.checked) box.click();
  }
}

addEventListener("load", () => {
  restoreDraft();
  document.querySelector("#take-me-back")?.addEventListener("click", keepDraft);
});
