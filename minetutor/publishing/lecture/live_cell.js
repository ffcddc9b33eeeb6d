// The mode "code": an editor, whose text Python runs (see live_cell.py).

MODES.code = (model, root, footer, error) => {
  const { code } = model.get("frame");
  const pane = element(root, "div", "minelib-editor");
  const numbers = element(pane, "div", "", { "aria-hidden": true });
  const box = element(pane, "textarea", "", { "aria-label": "Code", wrap: "off", spellcheck: false, autocapitalize: "off" });
  const bar = element(root, "div", "minelib-run");
  const go = Object.assign(element(bar, "button", "minelib-go"), { textContent: "Run", onclick: run });
  const reset = Object.assign(element(bar, "button"), { textContent: "Start again" });
  element(bar, "span").textContent = "Shift+Enter runs. Escape leaves.";
  const type = (text) => document.execCommand("insertText", false, text); // It can be undone.

  function run() {
    post(model, "run", box.value);
    write(go, "Running");
  }

  box.oninput = () => {
    box.rows = box.value.split("\n").length;
    numbers.textContent = Array.from({ length: box.rows }, (_, n) => n + 1).join("\n");
    sessionStorage.setItem(code, box.value); // What was typed outlasts a reload.
  };
  box.onkeydown = (event) => {
    const line = box.value.slice(0, box.selectionStart).split("\n").at(-1);
    if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) run();
    else if (event.key === "Enter") type(`\n${line.match(/^ */)[0]}${line.endsWith(":") ? "    " : ""}`);
    else if (event.key === "Tab" && !event.shiftKey) type("    ");
    else return;
    event.preventDefault();
  };
  reset.onclick = () => {
    box.focus();
    box.select();
    type(code);
    run();
  };
  model.on("change:frame", () => {
    acknowledge(model);
    write(go, "Run");
    write(error, model.get("frame").error);
  });
  box.value = sessionStorage.getItem(code) ?? code;
  box.oninput();
  if (box.value !== code) run();
  return () => {};
};
