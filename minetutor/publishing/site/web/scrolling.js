// A box that is too narrow for what it holds says that it scrolls, and the keyboard can reach it. page.css draws the sign.

const BOXES = "pre, .wide, math[display=block], .minelib-scroller, .minelib-then, .minelib-code";

function markScrollingBoxes() {
  const boxes = [...document.querySelectorAll(BOXES)];
  const scrolling = boxes.filter((box) => box.scrollWidth > box.clientWidth + 1 && getComputedStyle(box).overflowX === "auto");
  for (const box of boxes) box.toggleAttribute("data-scrolls", scrolling.includes(box));
  // The arrow keys already move through a board that has a cell to stop at.
  for (const box of scrolling) if (!box.querySelector("[tabindex='0']")) box.tabIndex = 0;
}

let nextMarking = 0;
function markSoon() {
  cancelAnimationFrame(nextMarking);
  nextMarking = requestAnimationFrame(markScrollingBoxes);
}

// The page changes its size when the window does, or a fold opens. A widget may also redraw within the same size.
new ResizeObserver(markSoon).observe(document.body);
new MutationObserver(markSoon).observe(document.body, { childList: true, subtree: true });
