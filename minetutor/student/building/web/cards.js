// The pile and the program on the page, and moving their cards by tapping or by keyboard.

// oxlint-disable-next-line no-unused-vars -- lines.js uses it.
class Cards {
  // `onChange(program)` hears of each move, and `announce(text)` speaks to a screen reader.
  constructor(parent, onChange, announce) {
    this.onChange = onChange;
    this.announce = announce;
    this.frame = null;
    this.program = []; // a card and a depth for each line, as in puzzle.py
    this.selected = null; // the card that the arrows move, and below which another is added
    this.slots = new Map(); // each card's list item

    this.node = element(parent, "div", "minelib-cards");
    this.pileList = this.addList("minelib-lines-pile", "Lines to choose from", "ul");
    this.programList = this.addList("minelib-lines-program", "Your program", "ol");
    this.addArrows(this.programList.parentNode);
  }

  addList(className, title, tag) {
    const side = element(this.node, "div", className);
    element(side, "p", "minelib-lines-title").textContent = title;
    return element(side, tag, "", { "aria-label": title });
  }

  addArrows(parent) {
    const attributes = { role: "group", "aria-label": "Move the chosen line" };
    const bar = element(parent, "div", "minelib-lines-arrows", attributes);
    const arrows = [
      ["↑", "Move up", () => this.shift(-1)],
      ["↓", "Move down", () => this.shift(1)],
      ["←", "Indent less", () => this.indent(-1)],
      ["→", "Indent more", () => this.indent(1)],
      ["Put back", "Put back", () => this.putBack(this.selected)],
    ];
    this.arrows = arrows.map(([text, label, act]) => {
      const button = element(bar, "button", "", { "aria-label": label, title: label });
      button.textContent = text;
      button.onclick = act;
      return button;
    });
  }

  // What is where

  get pile() {
    return this.frame.in_play.filter((card) => this.indexOf(card) < 0);
  }

  // A card's index in the program, or -1.
  indexOf(card) {
    return this.program.findIndex((placed) => placed.card === card);
  }

  isFixed(card) {
    return this.frame.fixed.includes(card);
  }

  isMovable(card) {
    return this.indexOf(card) >= 0 && !this.isFixed(card);
  }

  buttonOf(card) {
    return this.slots.get(card)?.firstChild;
  }

  // The depth that an editor would give to a new line below this one.
  depthBelow(placed) {
    if (!placed) return 0;
    const opensBlock = this.frame.texts[placed.card].endsWith(":");
    return opensBlock ? placed.depth + 1 : placed.depth;
  }

  // Moves

  // Put a card at this index among the program's other cards.
  place(card, index, depth) {
    const others = this.program.filter((placed) => placed.card !== card);
    const allowedDepth = Math.max(0, Math.min(depth, this.frame.deepest));
    others.splice(index, 0, { card, depth: allowedDepth });
    this.selected = card;
    this.change(others);
    this.announce(this.buttonOf(card).ariaLabel);
  }

  putBack(card) {
    if (!this.isMovable(card)) return;
    const above = this.program[this.indexOf(card) - 1];
    const hadFocus = this.buttonOf(card).matches(":focus");
    const others = this.program.filter((placed) => placed.card !== card);
    this.selected = (above ?? others[0]).card;
    this.change(others);
    if (hadFocus) this.buttonOf(this.selected).focus();
    this.announce(`Put back: ${this.frame.texts[card]}`);
  }

  // Add a card from the pile, below the selected one. The keyboard stays in the pile.
  add(card) {
    const pileIndex = this.pile.indexOf(card);
    const index = this.indexOf(this.selected) + 1;
    this.place(card, index, this.depthBelow(this.program[index - 1]));
    const next = this.pile[pileIndex] ?? this.pile.at(-1) ?? card;
    this.focus(next, { preventScroll: true });
  }

  shift(step) {
    if (!this.isMovable(this.selected)) return;
    const index = this.indexOf(this.selected);
    if (!this.program[index + step]) return;
    this.place(this.selected, index + step, this.program[index].depth);
  }

  indent(step) {
    if (!this.isMovable(this.selected)) return;
    const index = this.indexOf(this.selected);
    this.place(this.selected, index, this.program[index].depth + step);
  }

  change(program) {
    this.show(this.frame, program);
    this.onChange(program);
  }

  // Tapping and keys

  tap(card) {
    if (this.indexOf(card) < 0) this.add(card);
    else this.focus(card);
  }

  focus(card, options) {
    if (card === undefined) return;
    this.buttonOf(card).focus(options);
    this.noteFocus(card);
  }

  noteFocus(card) {
    if (this.indexOf(card) >= 0) this.selected = card;
    else this.pileStop = card;
    this.drawSelection();
  }

  press(card, event) {
    const isPlaced = this.indexOf(card) >= 0;
    const list = isPlaced ? this.program.map((placed) => placed.card) : this.pile;
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const sideways = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const movesLine = isPlaced && (event.shiftKey || event.altKey);
    if (event.ctrlKey || event.metaKey) return;

    if (step && movesLine) this.shift(step);
    else if (step) this.focus(list[list.indexOf(card) + step]);
    else if (sideways && isPlaced) this.indent(sideways);
    else if (["Delete", "Backspace"].includes(event.key)) this.putBack(card);
    else if (["Enter", " "].includes(event.key)) this.tap(card);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  // Drawing

  show(frame, program) {
    const focused = this.node.querySelector(".minelib-card:focus");
    const hasNewFixed = frame.fixed.length !== this.frame?.fixed.length;
    if (this.frame && hasNewFixed) this.selected = frame.fixed.at(-1);
    this.frame = frame;
    this.program = program;
    if (this.indexOf(this.selected) < 0) this.selected = program.at(-1).card;

    let number = 1;
    for (const { card, depth } of program) {
      const fixed = this.isFixed(card) ? ", fixed" : "";
      const label = `Line ${number}, indent ${depth}${fixed}: ${frame.texts[card]}`;
      const numbers = frame.texts[card].split("\n").map((_, row) => number + row);
      this.drawCard(card, label, numbers, depth);
      number += numbers.length;
    }
    for (const card of this.pile) this.drawCard(card, `Add: ${frame.texts[card]}`, [], 0);

    this.fill(this.programList, program.map((placed) => placed.card));
    this.fill(this.pileList, this.pile);
    this.drawSelection();
    if (focused && !focused.matches(":focus")) focused.focus({ preventScroll: true });
  }

  // Make a list hold these cards. One that is already in its place is not touched.
  fill(list, cards) {
    const slots = cards.map((card) => this.slots.get(card));
    for (const slot of Array.from(list.children)) {
      if (!slots.includes(slot)) slot.remove();
    }
    slots.forEach((slot, index) => {
      if (list.children[index] !== slot) list.insertBefore(slot, list.children[index]);
    });
  }

  drawCard(card, label, numbers, depth) {
    if (!this.slots.has(card)) this.slots.set(card, this.newSlot(card));
    const slot = this.slots.get(card);
    slot.dataset.numbers = numbers.join("\n");
    slot.style.setProperty("--depth", depth);
    this.buttonOf(card).setAttribute("aria-label", label);
    this.buttonOf(card).classList.toggle("is-fixed", this.isFixed(card));
  }

  newSlot(card) {
    const slot = document.createElement("li");
    const button = element(slot, "button", "minelib-card", { "data-card": card });
    element(button, "span", "minelib-grip");
    const text = element(button, "span", "minelib-card-text");
    // A narrow page may wrap the line after a bracket, and so need not split a name.
    for (const piece of this.frame.texts[card].split(/(?<=[([])/)) {
      text.append(piece, document.createElement("wbr"));
    }
    button.onclick = () => this.tap(card);
    button.onfocus = () => this.noteFocus(card);
    button.onkeydown = (event) => this.press(card, event);
    return slot;
  }

  // Tab stops at one card in each list.
  drawSelection() {
    const pile = this.pile;
    if (!pile.includes(this.pileStop)) this.pileStop = pile[0];
    for (const card of this.slots.keys()) {
      const button = this.buttonOf(card);
      button.tabIndex = [this.selected, this.pileStop].includes(card) ? 0 : -1;
      button.classList.toggle("is-selected", card === this.selected);
    }
    // A disabled button would lose the keyboard's focus.
    const isIdle = !this.isMovable(this.selected);
    for (const arrow of this.arrows) arrow.setAttribute("aria-disabled", isIdle);
  }
}
