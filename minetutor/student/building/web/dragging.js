// Dragging a card, with a mouse, a pen or a finger.
// A finger drags at once by the grip, or sideways, or after a short hold. Otherwise it scrolls.

const LEAST_DRAG = 6; // pixels. Any less is a tap.
const HOLD = 250; // milliseconds
const SCROLL_ZONE = 48; // pixels from the top or the bottom of the page
const SCROLL_STEP = 8; // pixels for each frame of the screen
const REACH = 24; // pixels around the program, in which a card still lands in it

// oxlint-disable-next-line no-unused-vars -- lines.js calls it.
function allowDragging(cards) {
  let drag = null;
  cards.node.addEventListener("pointerdown", (event) => {
    const button = event.target.closest(".minelib-card:enabled:not(.is-fixed)");
    if (!event.isPrimary || event.button !== 0) return;
    drag?.end();
    drag = button && new Drag(cards, button, event);
  });

  const keepFromPage = (event) => {
    if (!drag?.isHeld) return;
    event.preventDefault();
    event.stopPropagation();
  };
  cards.node.addEventListener("touchmove", keepFromPage, { passive: false });
  cards.node.addEventListener("contextmenu", keepFromPage);

  // A mouse that ends a drag also clicks. A click that a key made has no detail.
  const ignoreAfterDrag = (event) => {
    if (drag?.hasMoved && event.detail) event.stopPropagation();
  };
  cards.node.addEventListener("click", ignoreAfterDrag, true);
}

function scrollerAround(node) {
  for (let outer = node.parentElement; outer; outer = outer.parentElement) {
    const canScroll = ["auto", "scroll"].includes(getComputedStyle(outer).overflowY);
    if (canScroll && outer.scrollHeight > outer.clientHeight + 1) return outer;
  }
  return document.scrollingElement;
}

class Drag {
  constructor(cards, button, event) {
    this.cards = cards;
    this.button = button;
    this.card = Number(button.dataset.card);
    this.start = event;
    this.pointer = event;
    this.isHeld = false;
    this.hasMoved = false;
    this.marker = null; // shows where the card would land

    const box = button.getBoundingClientRect();
    this.grasp = { x: event.clientX - box.left, y: event.clientY - box.top };
    this.scroller = scrollerAround(cards.node);
    this.holdTimer = setTimeout(() => this.hold(), HOLD);

    this.listening = new AbortController();
    this.listen("pointermove", (moved) => this.move(moved));
    this.listen("pointerup", () => this.drop());
    this.listen("pointercancel", () => this.end());
  }

  listen(name, act) {
    const onEvent = (event) => event.pointerId === this.start.pointerId && act(event);
    addEventListener(name, onEvent, { capture: true, signal: this.listening.signal });
  }

  hold() {
    this.isHeld = true;
    this.button.classList.add("is-held");
  }

  move(event) {
    this.pointer = event;
    const across = event.clientX - this.start.clientX;
    const down = event.clientY - this.start.clientY;
    if (this.hasMoved || Math.hypot(across, down) < LEAST_DRAG) return;

    const isByGrip = this.start.target.matches(".minelib-grip");
    const isSwipe = event.pointerType === "touch" && Math.abs(down) > Math.abs(across);
    if (isSwipe && !isByGrip && !this.isHeld) {
      this.end();
      return;
    }
    this.hasMoved = true;
    this.hold();
    this.marker = element(this.cards.node, "div", "minelib-marker");
    this.follow();
  }

  // Keep the card under the pointer, for as long as the drag lasts.
  follow() {
    this.scrollAtEdge();
    this.button.style.translate = "";
    const home = this.button.getBoundingClientRect();
    const across = this.pointer.clientX - this.grasp.x - home.left;
    const down = this.pointer.clientY - this.grasp.y - home.top;
    this.button.style.translate = `${across}px ${down}px`;

    const landing = this.landing();
    const area = this.cards.node.getBoundingClientRect();
    this.marker.hidden = !landing;
    if (landing) {
      this.marker.style.left = `${landing.x - area.left}px`;
      this.marker.style.top = `${landing.y - area.top}px`;
    }
    this.animation = requestAnimationFrame(() => this.follow());
  }

  // Scroll toward a part of the puzzle that is out of sight.
  scrollAtEdge() {
    const page = this.scroller.getBoundingClientRect();
    const top = Math.max(0, page.top) + SCROLL_ZONE;
    const bottom = Math.min(innerHeight, page.bottom) - SCROLL_ZONE;
    const area = this.cards.node.getBoundingClientRect();
    const y = this.pointer.clientY;
    if (y < top && area.top < top) this.scroller.scrollTop -= SCROLL_STEP;
    if (y > bottom && area.bottom > bottom) this.scroller.scrollTop += SCROLL_STEP;
  }

  // The index and depth that the card would get, and where that is. It is null outside the program.
  landing() {
    const { cards } = this;
    const { clientX, clientY } = this.pointer;
    const list = cards.programList.getBoundingClientRect();
    const isBeside = clientX < list.left - REACH;
    if (isBeside || clientY < list.top - REACH) return null;

    const others = cards.program.filter((placed) => placed.card !== this.card);
    const boxes = others.map((placed) => cards.slots.get(placed.card).getBoundingClientRect());
    const index = boxes.filter((box) => box.top + box.height / 2 < clientY).length;

    const style = getComputedStyle(cards.programList);
    const margin = boxes[0].left + parseFloat(style.getPropertyValue("--gutter"));
    const step = parseFloat(style.getPropertyValue("--step"));
    const steps = Math.round((clientX - this.grasp.x - margin) / step);
    const deepest = index ? others[index - 1].depth + 1 : 0;
    const depth = Math.max(0, Math.min(steps, deepest));

    const y = index ? boxes[index - 1].bottom : boxes[0].top;
    return { index, depth, x: margin + depth * step, y };
  }

  drop() {
    const { cards, card } = this;
    const isStillFree = cards.frame.in_play.includes(card) && !cards.isFixed(card);
    const landing = this.landing();
    this.end();
    if (!this.hasMoved || !isStillFree) return;
    if (landing) {
      cards.place(card, landing.index, landing.depth);
      cards.focus(card, { preventScroll: true });
    } else {
      cards.putBack(card);
    }
  }

  end() {
    this.listening.abort();
    clearTimeout(this.holdTimer);
    cancelAnimationFrame(this.animation);
    this.isHeld = false;
    this.marker?.remove();
    this.button.classList.remove("is-held");
    this.button.style.translate = "";
  }
}
