// Comforts for the playthings. Every probability comes from the server.

document.addEventListener("input", ({ target }) => {
  if (target.matches(".sliders input")) target.parentElement.querySelector("b").textContent = `${target.value}%`;
});

// Clicking a variable in the picture moves its switch on: unknown, yes, no.
document.addEventListener("click", (event) => {
  const name = event.target.closest(".plaything.network .node")?.dataset.target.replace("node ", "");
  const positions = name ? [...event.target.closest("form").elements[name]] : [];
  positions[(positions.findIndex((position) => position.checked) + 1) % positions.length]?.click();
});

// The ghost's board is one stop for Tab, and the arrow keys move about it.
const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
document.addEventListener("keydown", (event) => {
  const move = event.target.closest(".board") && MOVES[event.key];
  if (!move) return;
  event.preventDefault();
  const [x, y] = event.target.value.split(".").map(Number);
  document.getElementById(`spot-${x + move[0]}-${y + move[1]}`)?.focus();
});
document.addEventListener("focusin", ({ target }) => {
  for (const spot of target.closest(".board")?.children ?? []) spot.tabIndex = spot === target ? 0 : -1;
});
