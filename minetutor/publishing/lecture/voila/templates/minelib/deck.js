// Groups the notebook's cells into slides, and shows one step of them at a time.

const [WIDTH, HEIGHT] = [1280, 720];
const FORWARD = ["ArrowRight", "ArrowDown", " ", "PageDown"];
const BACK = ["ArrowLeft", "ArrowUp", "PageUp"];
const TYPED_IN = "textarea, input:is([type=text], [type=number])";

const stage = document.querySelector("#rendered_cells > div");
const steps = []; // each is a slide, and the parts of it that first appear then
const slides = [];
let at = 0;
let tabbed = false; // whether the focus got where it is by the Tab key

function add(parent, tag, className) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

for (const part of stage.querySelectorAll("[data-part]")) {
  const kind = part.dataset.part;
  const isShown = !["notes", "skip"].includes(kind);
  if (kind === "slide" || kind === "subslide" || (isShown && !slides.length)) {
    const page = add(stage, "section", "deck-page");
    slides.push(add(add(page, "div", "deck-frame"), "div", "deck-slide"));
    steps.push({ slide: slides.at(-1), parts: [] });
  } else if (kind === "fragment") steps.push({ slide: slides.at(-1), parts: [] });
  if (isShown) steps.at(-1).parts.push(slides.at(-1).appendChild(part));
  else if (kind === "notes") slides.at(-1)?.closest(".deck-page").append(part);
}

const remote = add(document.body, "nav", "deck-remote");
const [opens, back, counter, forward] = ["button", "button", "span", "button"].map((tag) => add(remote, tag, ""));
Object.assign(opens, { textContent: "Notes", onclick: openNotes });
Object.assign(back, { textContent: "‹", ariaLabel: "Back", onclick: () => go(at - 1) });
Object.assign(forward, { textContent: "›", ariaLabel: "Forward", onclick: () => go(at + 1) });

function go(step) {
  at = Math.max(0, Math.min(steps.length - 1, step));
  steps.forEach(({ slide, parts }, n) => {
    slide.closest(".deck-page").classList.toggle("is-current", slide === steps[at].slide);
    for (const part of parts) part.classList.toggle("is-to-come", n > at);
  });
  counter.textContent = `${slides.indexOf(steps[at].slide) + 1} / ${slides.length}`;
  history.replaceState(null, "", `#${at}`); // A reload runs the deck again, and comes back here.
  document.activeElement?.blur();
  tabbed = false;
  drawNotes();
}

// A click on a board or slider does not take the keys away from the deck. Reaching one with Tab does, until Escape,
// and so does a box to type in.
function onKey(event) {
  if (event.key === "Tab") tabbed = true;
  if (event.key === "Escape") go(at);
  const isTheirs = event.target.matches?.(TYPED_IN) || (tabbed && event.target.closest?.(".jp-OutputArea, button"));
  if ((isTheirs && !event.key.startsWith("Page")) || event.ctrlKey || event.metaKey || event.altKey) return;
  if (BACK.includes(event.key) || (event.key === " " && event.shiftKey)) go(at - 1);
  else if (FORWARD.includes(event.key)) go(at + 1);
  else if (event.key === "Home" || event.key === "End") go(event.key === "Home" ? 0 : Infinity);
  else if (event.key.toLowerCase() === "n") openNotes();
  else return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

// The deck fills any window, and a slide that grows too tall, as with a long hint, shrinks to fit.
const fitWindow = () => stage.style.setProperty("--zoom", Math.min(innerWidth / WIDTH, innerHeight / HEIGHT));
const sizes = new ResizeObserver((changes) => {
  for (const { target } of changes) target.style.scale = Math.min(1, HEIGHT / (target.offsetHeight || HEIGHT));
});
for (const slide of slides) sizes.observe(slide);

addEventListener("keydown", onKey, true);
addEventListener("pointerdown", () => (tabbed = false), true);
addEventListener("resize", fitWindow);
fitWindow();
go(Number(location.hash.slice(1)) || 0);
