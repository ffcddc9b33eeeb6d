// The lecturer's own window. The deck draws in it, so it needs no Python and is always in step.

const NOTES_PAGE = `<title>Notes</title><body class="jp-Notebook deck-notes">
<header><b></b><span></span><button title="Start the timer again"></button><time></time></header>
<main></main><aside><h3></h3><div></div></aside>`;
let notes = null; // that window

// It runs in that window, and so outlasts a reload of the deck.
function keepInStep() {
  let began = Date.now();
  const [timer, clock] = ["header button", "time"].map((name) => document.querySelector(name));
  timer.onclick = () => (began = Date.now());
  addEventListener("keydown", (event) => opener.deck.onKey(event));
  setInterval(() => {
    const seconds = Math.floor((Date.now() - began) / 1000);
    timer.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clock.textContent = new Date().toLocaleTimeString([], { timeStyle: "short" });
    opener?.deck?.adopt(window);
  }, 250);
}

function openNotes() {
  const opened = open("", "deck-notes", "popup,width=1100,height=640");
  if (!opened || opened.document.querySelector(".deck-notes")) return opened?.focus();
  opened.document.write(`<!doctype html>${NOTES_PAGE}<script>(${keepInStep})()<\/script>`);
  opened.document.close();
}

function drawNotes() {
  if (!notes || notes.closed) return;
  const find = (name) => notes.document.querySelector(name);
  const { slide } = steps[at];
  const next = slides[slides.indexOf(slide) + 1];
  const left = steps.slice(at + 1).filter((step) => step.slide === slide).length;
  const copy = (node) => notes.document.importNode(node, true);
  notes.document.head.replaceChildren(find("title"), ...[...document.querySelectorAll("style")].map(copy));
  find("header b").textContent = `${counter.textContent} ${slide.querySelector("h1, h2, h3")?.innerText ?? ""}`;
  find("header span").textContent = left ? `${left} more to show here` : "";
  find("main").replaceChildren(...[...slide.closest(".deck-page").querySelectorAll("[data-part=notes] .jp-RenderedMarkdown")].map(copy));
  find("aside h3").textContent = next ? "Next" : "This is the last slide.";
  find("aside > div").replaceChildren(...(next ? [copy(next)] : []));
  find("aside > div").inert = true;
  for (const part of notes.document.querySelectorAll(".is-to-come")) part.classList.remove("is-to-come");
}

function adopt(other) {
  if (notes === other) return;
  notes = other;
  drawNotes();
}

globalThis.deck = { onKey, adopt };
