// The mode "help": a row of buttons under a verdict. What they open is put below it by widget.py.

MODES.help = (model, root, footer, error) => {
  footer.hidden = true;
  const bar = element(root, "div", "minelib-toolbar", { role: "group", "aria-label": "Help" });
  const note = element(root, "div", "minelib-note", { role: "status" });
  root.append(error);
  const buttons = {};
  let timer = null;

  function draw() {
    acknowledge(model);
    const frame = model.get("frame");
    for (const [action, text, isOpen] of frame.buttons) {
      const button = (buttons[action] ??= element(bar, "button"));
      write(button, text);
      button.setAttribute("aria-expanded", isOpen);
      button.onclick = () => {
        post(model, action);
        clearTimeout(timer);
        timer = sayIfUnanswered(model, note);
      };
    }
    write(note, "");
    if (!isDead(root)) write(error, frame.error);
  }

  model.on("change:frame", draw);
  draw();
  return () => clearTimeout(timer);
};
