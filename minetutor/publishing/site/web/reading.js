// A reading page: which of its exercises are passed.

onReturn(async () => {
  const done = passed(await entries());
  for (const mark of document.querySelectorAll("[data-exercise]")) mark.hidden = !done.has(mark.dataset.exercise);
});
for (const node of document.querySelectorAll("pre, .wide, math[display=block]")) {
  if (node.scrollWidth > node.clientWidth + 1) node.tabIndex = 0; // so that the keyboard can scroll it
}
