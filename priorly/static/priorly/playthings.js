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
