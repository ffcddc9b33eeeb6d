// The mode "ask": a question takes one answer, and Python then sends the right one (see widget.py).

const HOW = {
  cells: "Click the cells, or use the arrow keys and Enter. Click again to take one back.",
  order: "Click the cells in order, or use the arrow keys and Enter. Click again to take one back.",
};

// A board on which some cells are chosen. Returns the grid, with a method that shows a choice.
function choiceBoard(parent, question, title) {
  const { focus, mark, kind } = question;
  const column = element(parent, "div", "minelib-track");
  const heading = element(column, "p", "minelib-title");
  const grid = new Grid(column, title);
  grid.paint(question);
  grid.layer("asked", [...(focus ? [focus] : []), ...mark]);
  for (const cell of grid.layers.asked) cell.setAttribute("aria-label", `${cell.getAttribute("aria-label")}, outlined`);
  grid.show = (cells, caption = "") => {
    write(heading, caption);
    grid.layer("chosen", cells);
    for (const cell of grid.cells.flat()) {
      const place = cells.findIndex(([row, col]) => row === cell.row && col === cell.col);
      cell.querySelector(".minelib-rank")?.remove();
      if (HOW[kind]) cell.setAttribute("aria-selected", place >= 0);
      if (place >= 0) element(cell, "span", "minelib-rank").textContent = kind === "order" ? place + 1 : "●";
      cell.setAttribute("aria-description", kind === "order" && place >= 0 ? `number ${place + 1} in the order` : "");
    }
  };
  return grid;
}

// Put the frame's question. Returns a function that shows its result, once there is one.
function pose(model, root, error) {
  const question = model.get("frame");
  const { kind, choices, symbols } = question;
  const form = element(root, "form", "minelib-question");
  writeProse(element(form, "p", "minelib-prompt"), question.prompt);
  const shelf = element(form, "div", "minelib-tracks");
  if (question.code) element(shelf, "pre", "minelib-listing", { tabindex: 0 }).textContent = question.code;
  const board = symbols.length ? choiceBoard(shelf, question, "The question's board") : null;
  const list = element(form, "div", "", choices.length ? { role: "radiogroup", "aria-label": "Choices" } : {});
  const radios = choices.map((choice) => {
    const label = element(list, "label", "minelib-choice");
    const radio = element(label, "input", "", { type: "radio", name: "choice", value: choice });
    writeProse(element(label, "span"), choice);
    return radio;
  });
  const bar = element(form, "div", "minelib-answer");
  const box = kind === "number" && element(bar, "input", "", { type: "text", inputmode: "decimal", "aria-label": "Your answer" });
  element(bar, "button", "minelib-go").textContent = "Answer";
  const note = element(bar, "span", "minelib-note");
  note.textContent = HOW[kind] ?? "A guess is fine. It is not marked.";
  form.append(error);
  const result = element(form, "div", "minelib-result", { role: "status", tabindex: -1 });
  if ("round" in question) {
    const another = element(form, "button", "minelib-another", { type: "button" });
    Object.assign(another, { textContent: "Another", onclick: () => post(model, "another", null) });
  }
  let chosen = [];

  function choose(cell) {
    if (!HOW[kind] || model.get("frame").result) return;
    const others = chosen.filter(([row, col]) => row !== cell.row || col !== cell.col);
    chosen = others.length < chosen.length ? others : [...chosen, [cell.row, cell.col]];
    board.show(chosen);
  }

  function draw() {
    acknowledge(model);
    const frame = model.get("frame");
    if (!isDead(root)) write(error, frame.error);
    if (!frame.result || bar.hidden) return;
    const { theirs, answer, lead, texts } = frame.result;
    const hadFocus = root.contains(document.activeElement);
    bar.hidden = true;
    for (const radio of radios) {
      Object.assign(radio, { disabled: true, checked: radio.value === theirs });
      const tags = [radio.value === theirs && "yours", radio.value === answer && "the answer"].filter(Boolean);
      if (tags.length) element(radio.parentNode, "b", "minelib-verdict").textContent = tags.join(", and ");
      radio.parentNode.classList.toggle("is-answer", radio.value === answer);
    }
    if (HOW[kind]) {
      board.show(theirs, "Yours");
      choiceBoard(shelf, question, "The answer").show(answer, "The answer");
    }
    element(element(result, "p"), "b").textContent = lead;
    for (const text of texts) writeProse(element(result, "p"), text);
    if (hadFocus) result.focus({ preventScroll: true });
  }

  board?.onPick(choose);
  form.onkeydown = (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault(); // JupyterLab cancels the browser's own way of submitting.
    form.requestSubmit();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const given = box ? box.value : HOW[kind] ? chosen : radios.find((radio) => radio.checked)?.value;
    if (given === undefined) return write(error, "Choose one. A guess is fine.");
    write(error, "");
    post(model, "answer", given);
    sayIfUnanswered(model, note);
  };
  if (board) fit(root, HOW[kind] ? [question, question] : [question]);
  return draw;
}

// In practice, each round is a new question.
MODES.ask = (model, root, footer, error) => {
  let [round, draw] = [model.get("frame").round, pose(model, root, error)];
  model.on("change:frame", () => {
    if (round !== model.get("frame").round) {
      const hadFocus = root.contains(document.activeElement);
      root.querySelector("form").remove();
      [round, draw] = [model.get("frame").round, pose(model, root, error)];
      if (hadFocus) Object.assign(root.querySelector(".minelib-prompt"), { tabIndex: -1 }).focus();
    }
    draw();
  });
  draw();
  return () => {};
};
