// A reading page: which of its exercises are passed.

onReturn(async () => {
  const all = await entries();
  const done = passed(all);
  for (const mark of document.querySelectorAll("[data-exercise]")) {
    mark.hidden = !done.has(mark.dataset.exercise);
    if (!mark.hidden) mark.textContent = `✓ ${howPassed(mark.dataset.exercise, all)}`;
  }
});
for (const node of document.querySelectorAll("pre, .wide, math[display=block]")) {
  if (node.scrollWidth > node.clientWidth + 1) node.tabIndex = 0; // so that the keyboard can scroll it
}
