// Comforts for the problem page. Everything else works without this file.

// Typing is safe only once the server has answered a request that held it.
let [typed, saved] = [0, 0];
const isUnsaved = () => typed > saved;
const isInTrouble = () => Boolean(document.querySelector("[data-trouble]:not([hidden])"));

// Light up the numbers that a step uses. The server names them only once help is allowed.
function lightUp(event) {
  const scope = event.target.closest?.("[data-lights]");
  const uses = event.target.closest?.("[data-uses]")?.dataset.uses.split(" ").filter(Boolean) ?? [];
  for (const cell of scope?.querySelectorAll("[data-given]") ?? []) {
    cell.classList.toggle("lit", cell.dataset.given.split(" ").some((name) => uses.includes(name)));
  }
}
document.addEventListener("focusin", lightUp);
document.addEventListener("mouseover", (event) => event.target.closest?.("[data-uses]") && lightUp(event));

// A picture's parts stand for the boxes of the selection last touched, or else of the first.
function showPicks(selection) {
  const boxes = [...(selection?.querySelectorAll("[data-picks]") ?? [])];
  for (const other of document.querySelectorAll(".picks")) other.classList.toggle("active", other === selection);
  for (const part of document.querySelectorAll(":is(.problem, .problem-sample) [data-target]")) {
    const box = boxes.find((one) => one.dataset.picks === part.dataset.target);
    part.classList.toggle("pickable", Boolean(box) && !selection.disabled);
    part.classList.toggle("picked", Boolean(box?.checked));
  }
}
const activeSelection = () => document.querySelector(".picks.active") ?? document.querySelector(".picks");
for (const name of ["DOMContentLoaded", "htmx:afterSettle"]) document.addEventListener(name, () => showPicks(activeSelection()));
for (const name of ["focusin", "pointerdown", "input"]) {
  document.addEventListener(name, (event) => {
    const selection = event.target.closest?.(".step")?.querySelector(".picks");
    if (selection) showPicks(selection);
  });
}
document.addEventListener("click", (event) => {
  const target = event.target.closest(".pickable")?.dataset.target;
  [...document.querySelectorAll(".picks.active [data-picks]")].find((box) => box.dataset.picks === target)?.click();
});

// "None of them" and the other boxes clear each other.
document.addEventListener("input", ({ target }) => {
  if (!target.checked || !target.closest(".picks")) return;
  for (const box of target.closest(".picks").querySelectorAll(":checked")) {
    box.checked = (box.value === "none") === (target.value === "none");
  }
}, { capture: true });

// A statement taller than the window sticks by its foot, where its tables and question are.
for (const statement of document.querySelectorAll(".problem > .statement")) {
  new ResizeObserver(() => statement.style.setProperty("--height", `${statement.offsetHeight}px`)).observe(statement);
}

document.addEventListener("input", (event) => {
  event.target.closest(".step")?.classList.add("changed");
  if (event.target.form?.querySelector("[data-autosave]")) typed++;
  const edits = event.target.form?.elements.edits;
  if (edits) edits.value++;
  showSaving();
});

document.addEventListener("htmx:beforeSend", ({ target, detail }) => (detail.xhr.holds = target.closest("#work, #draft") ? typed : 0));
document.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  const isAnswered = xhr.status >= 200 && xhr.status < 300;
  if (isAnswered) saved = Math.max(saved, xhr.holds);
  const trouble = document.querySelector("[data-trouble]");
  if (trouble) trouble.hidden = isAnswered;
  const cause = trouble?.querySelector("span");
  if (cause) cause.textContent = xhr.getResponseHeader("Content-Type") === "text/plain" ? xhr.responseText : "The site did not answer, so your latest typing is not saved.";
  showSaving();
});

function showSaving() {
  const note = document.querySelector("[data-saving]");
  if (note) note.textContent = isUnsaved() ? "Not saved yet" : "Saved";
  holdUnsaved();
}

// The device holds a student's typing until the server has it, in case the tab is closed.
function holdUnsaved() {
  const form = document.querySelector("#work");
  if (!form) return;
  const fields = new URLSearchParams(new FormData(form));
  fields.delete("csrfmiddlewaretoken");
  if (isUnsaved()) localStorage.setItem(form.dataset.draft, fields);
  else localStorage.removeItem(form.dataset.draft);
}

// Publishing ends an author's draft, which one more save would bring back.
document.addEventListener("submit", ({ target }) => target.matches("#draft") && (saved = typed));

window.addEventListener("beforeunload", (event) => isUnsaved() && isInTrouble() && event.preventDefault());

// The last keystrokes before leaving have not waited long enough to be saved as usual.
window.addEventListener("pagehide", () => {
  const autosave = document.querySelector("[data-autosave]");
  if (autosave && isUnsaved()) navigator.sendBeacon(autosave.getAttribute("hx-post"), new FormData(autosave.closest("form")));
});

// That last save can fail, or a reload overtake it. The new page then carries on from the old one's typing.
document.addEventListener("DOMContentLoaded", () => {
  const form = document.querySelector("#work");
  if (!form) return;
  const left = new URLSearchParams(localStorage.getItem(form.dataset.draft) ?? "");
  localStorage.removeItem(form.dataset.draft);
  if (!left.has("tab") || !form.querySelector("[data-autosave]")) return;
  const { elements } = form;
  for (const field of elements) {
    if (!/^(answer-|tab$|edits$|revision$)/.test(field.name)) continue;
    if (/checkbox|radio/.test(field.type)) field.checked = left.getAll(field.name).includes(field.value);
    else field.value = left.get(field.name);
  }
  elements.edits.dispatchEvent(new Event("input", { bubbles: true }));
});

// Before a test is handed in, what the device still holds is sent, and is pointed out until it is taken.
async function sendHeld(warning) {
  const address = warning.dataset.held;
  const held = localStorage.getItem(address);
  warning.hidden = !held;
  if (!held) return;
  const headers = { "X-CSRFToken": document.querySelector("[name=csrfmiddlewaretoken]").value };
  const reply = await fetch(address, { method: "POST", headers, body: new URLSearchParams(held) }).catch(() => null);
  const isTaken = reply?.ok && !reply.redirected && !reply.headers.has("HX-Retarget");
  if (!isTaken || localStorage.getItem(address) !== held) return;
  localStorage.removeItem(address);
  warning.hidden = true;
}
for (const name of ["pageshow", "storage", "online"]) window.addEventListener(name, () => document.querySelectorAll("[data-held]").forEach(sendHeld));

// A save that failed is tried again, so that answers typed with no connection are not left behind.
setInterval(() => {
  const autosave = document.querySelector("#work [data-autosave]");
  if (autosave && isInTrouble()) htmx.trigger(autosave, "retry");
}, 3000);

// The server's clock rules. This one only counts down from what it said, then asks it again.
let endsAt;
function tick() {
  const timer = document.querySelector("[data-seconds-left]");
  if (!timer) return;
  if (!timer.dataset.running) [endsAt, timer.dataset.running] = [Date.now() + 1000 * timer.dataset.secondsLeft, "yes"];
  const left = Math.max(Math.ceil((endsAt - Date.now()) / 1000), 0);
  const [hours, minutes, seconds] = [left / 3600, (left / 60) % 60, left % 60].map(Math.floor);
  const padded = (number) => String(number).padStart(2, "0");
  timer.querySelector("b").textContent = `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds)}`;
  timer.classList.toggle("short", left <= 300);
  if (left || !navigator.onLine) return;
  endsAt = Infinity;
  timer.remove();
  location.reload();
}
setInterval(tick, 250);
