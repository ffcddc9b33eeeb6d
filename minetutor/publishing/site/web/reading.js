// A reading page: which of its exercises are passed, and which solutions the reader looks at.

onReturn(async () => {
  const all = await entries();
  const done = passed(all);
  for (const mark of document.querySelectorAll("[data-exercise]")) {
    mark.hidden = !done.has(mark.dataset.exercise);
    if (!mark.hidden) mark.textContent = `✓ ${howPassed(mark.dataset.exercise, all)}`;
  }
});

// A fold starts closed, so its first toggle opens it. A browser that stores nothing still shows the solution.
for (const ours of document.querySelectorAll("[data-solution]")) {
  const noteLook = () => addEntry({ event: "solution", exercise: ours.dataset.solution }).catch(console.warn);
  ours.querySelector("details").addEventListener("toggle", noteLook, { once: true });
}
