// Comforts for authors. The editor works without this file, a page at a time.

// Buttons that reshape the form do so in place.
document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.id !== "draft" || submitter?.name !== "edit" || "plain" in submitter.dataset) return;
  event.preventDefault();
  const seed = document.querySelector("#preview [name=seed]").value;
  const swap = { target: "main", select: "main", swap: "outerHTML show:none" };
  htmx.ajax("POST", form.action, { source: form, values: { edit: submitter.value, seed }, ...swap }).then(() => {
    const [, action, place] = submitter.value.match(/^([\w-]+):(.*)$/) ?? [];
    const field = nearestField(JSON.parse(place ?? "[]"));
    const part = action?.startsWith("add") ? field?.querySelector(":scope > .fields > :last-child") : field;
    part?.querySelector("input:not([type=hidden]), textarea, select")?.focus({ preventScroll: true });
  });
});

// The field at this place in the template, or else the nearest one that holds it.
function nearestField(path) {
  const fields = [...document.querySelectorAll("#draft [data-place]")];
  const found = fields.find((one) => String(JSON.parse(one.dataset.place)) === String(path));
  return found ?? (path.length ? nearestField(path.slice(0, -1)) : undefined);
}

// The error is repeated at the field that it is about.
function pointAtCulprit() {
  for (const note of document.querySelectorAll(".culprit-note")) note.remove();
  const preview = document.querySelector("#preview[data-culprit]");
  const textContent = preview?.querySelector("[role=alert] span")?.textContent;
  const field = nearestField(JSON.parse(preview?.dataset.culprit || "[]"));
  field?.append(Object.assign(document.createElement("p"), { className: "culprit-note", textContent }));
}
for (const name of ["DOMContentLoaded", "htmx:afterSettle"]) document.addEventListener(name, pointAtCulprit);

// Cells copied from a spreadsheet spread out from the one that they are pasted into.
document.addEventListener("paste", (event) => {
  const cell = event.target.closest?.(".sheet td");
  const text = event.clipboardData.getData("text").trimEnd();
  if (!cell || !/[\t\n]/.test(text)) return;
  event.preventDefault();
  let row = cell.parentElement;
  for (const line of text.split(/\r?\n/)) {
    line.split("\t").forEach((value, offset) => {
      const input = row?.cells[cell.cellIndex + offset]?.querySelector("input");
      if (input) input.value = value.trim().replace(/^(0|\d+(?=,\d{1,2}%?$)),/, "$1.");
    });
    row = row?.nextElementSibling;
  }
  event.target.dispatchEvent(new Event("input", { bubbles: true }));
});

// A variable's new name replaces its old one wherever the form mentions it.
const isNodeName = (input) => /^\["(network|variables)", \d+, "name"\]$/.test(input.closest("[data-place]")?.dataset.place);
document.addEventListener("change", ({ target }) => {
  if (!isNodeName(target)) return;
  const [old, renamed] = [target.defaultValue.trim(), target.value.trim()];
  const names = [...target.form.elements].filter(isNodeName).map((input) => input.value.trim());
  if (!old || !renamed || names.includes(old)) return;
  target.defaultValue = renamed;
  for (const input of target.form.querySelectorAll("[data-place] input:not([type=hidden])")) {
    if (/"(name|states|table|title)"\]$/.test(input.closest("[data-place]").dataset.place)) continue;
    const items = input.value.split(",").map((item) => item.trim());
    if (items.includes(old)) input.value = items.map((item) => (item === old ? renamed : item)).join(", ");
  }
  target.dispatchEvent(new Event("input", { bubbles: true }));
});
