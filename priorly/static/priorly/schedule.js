// Comforts for the page of a term's dates. Nothing is stored until it is saved.

const WEEK = 7 * 24 * 60 * 60 * 1000;
const changed = (input) => input.dispatchEvent(new Event("input", { bubbles: true }));
const repeated = new Set();
document.addEventListener("input", ({ target }) => {
  target.classList.add("edited");
  repeated.delete(target);
});

// A date that is empty, or was filled in so before, follows the last one above it in work of the
// same type. Clock times are kept.
document.querySelector("[data-fills-weekly]")?.addEventListener("click", () => {
  const latest = new Map();
  for (const row of document.querySelectorAll("tr[data-week]:not([data-week=''])")) {
    row.querySelectorAll("[type=datetime-local]").forEach((input, column) => {
      const key = `${row.dataset.type} ${column}`;
      const above = latest.get(key);
      if (above && (!input.value || repeated.has(input))) {
        input.valueAsNumber = above.time + (row.dataset.week - above.week) * WEEK;
        changed(input);
        repeated.add(input);
      }
      if (input.value) latest.set(key, { time: input.valueAsNumber, week: row.dataset.week });
    });
  }
});

document.querySelector("[data-ticks-all]")?.addEventListener("click", () => {
  const boxes = [...document.querySelectorAll(".schedule [type=checkbox]")];
  const checked = boxes.some((box) => !box.checked);
  for (const box of boxes) changed(Object.assign(box, { checked }));
});
