// Comforts for any page. Everything works without this file.

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll("details[open]:has(> .menu)")) {
    menu.open = menu.contains(event.target);
  }
});

document.querySelector(".course-tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });

for (const box of document.querySelectorAll("[data-filters]")) {
  box.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  box.addEventListener("input", () => {
    const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
    const words = plain(box.value).split(/\s+/);
    for (const row of document.querySelectorAll(`#${box.dataset.filters} :is(li, tbody tr)`)) {
      const text = plain((row.querySelector("th") ?? row).textContent);
      row.hidden = !words.every((word) => text.includes(word));
    }
  });
}

for (const form of document.querySelectorAll("[data-applies-itself]")) {
  form.querySelector("button").hidden = true;
  form.addEventListener("change", () => form.requestSubmit());
}

for (const select of document.querySelectorAll("[data-own-zone]:not([aria-invalid])")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (select.value === "UTC" && [...select.options].some((option) => option.value === zone)) select.value = zone;
}

for (const field of document.querySelectorAll("[data-selects-itself]")) field.addEventListener("focus", () => field.select());

document.querySelector("[data-sends-itself]")?.submit();

if (document.querySelector("[data-ends-registration]")) (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");

for (const part of document.querySelectorAll("[data-needs-script]")) part.hidden = false;

// A long form has no draft, so leaving it unsaved is questioned.
const askFirst = (event) => event.preventDefault();
document.addEventListener("input", ({ target }) => target.name && target.closest("[data-warn-unsaved]") && addEventListener("beforeunload", askFirst));
document.addEventListener("submit", ({ target }) => target.matches("[data-warn-unsaved]") && removeEventListener("beforeunload", askFirst));

// A box takes the keyboard's focus only while it has something to scroll to.
const scrollers = new ResizeObserver((entries) => {
  for (const { target } of entries) target.tabIndex = target.scrollWidth > target.clientWidth ? 0 : -1;
});
function watchScrollers() {
  for (const box of document.querySelectorAll(".figure-table, .grid > div, .solution, .hints, .math.block")) {
    scrollers.unobserve(box);
    scrollers.observe(box);
  }
}
watchScrollers();
document.fonts.ready.then(watchScrollers);
document.addEventListener("htmx:afterSettle", watchScrollers);
