// The settings and buttons above a board. form.py describes the fields, and `send(action, values)` answers.

class Controls {
  constructor(parent, send, giveKeysBack) {
    this.form = element(parent, "div", "minelib-toolbar minelib-setup");
    this.bar = element(parent, "div", "minelib-toolbar");
    this.counter = element(this.bar, "span", "minelib-counter");
    Object.assign(this, { send, giveKeysBack, inputs: new Map(), buttons: new Map(), typed: new Set() });
    this.flagging = false; // kept in the browser, so that the very next tap obeys it
    parent.addEventListener("pointerdown", () => (this.byPointer = true));
    parent.addEventListener("keydown", () => (this.byPointer = false));
  }

  submit(action) {
    const value = (input) => (input.type === "checkbox" ? input.checked : input.value);
    if (action === "settings") this.typed.clear();
    this.send(action, Object.fromEntries([...this.inputs].map(([label, input]) => [label, value(input)])));
    this.arrange();
  }

  // While Python has moves still to answer, its settings are older than the ones on the page.
  draw({ form, buttons, counter }, isWaiting) {
    const labels = form.fields.map((field) => field.label).join();
    if (labels !== this.labels) this.build(form.fields);
    if (labels !== this.labels || (form.version !== this.version && !isWaiting)) {
      for (const { label, value, options } of form.fields.filter((field) => !this.typed.has(field.label))) {
        for (const option of options?.slice(this.inputs.get(label).length) ?? []) this.inputs.get(label).add(new Option(option));
        this.inputs.get(label)[typeof value === "boolean" ? "checked" : "value"] = value;
      }
      Object.assign(this, { labels, version: form.version });
      this.arrange();
    }
    for (const [action, button] of this.buttons) button.hidden = !buttons.some(([name]) => name === action);
    for (const [action, text] of buttons) {
      const button = this.buttons.get(action) ?? this.addButton(action);
      this.name(button, action === "flagging" ? `${text}: ${this.flagging ? "on" : "off"}` : text);
    }
    write(this.counter, counter ?? "");
  }

  name(button, text) {
    write(button, text);
    button.classList.toggle("is-on", text.endsWith(": on"));
  }

  addButton(action) {
    const button = element(this.bar, "button", ["settings", "play"].includes(action) ? "minelib-go" : "");
    this.bar.append(this.counter);
    this.buttons.set(action, button);
    button.onclick = () => {
      if (action === "flagging") {
        this.flagging = !this.flagging;
        this.name(button, button.textContent.replace(/\w+$/, this.flagging ? "on" : "off"));
        this.bar.parentNode.classList.toggle("is-flagging", this.flagging);
      } else this.submit(action);
      if (this.byPointer || ["play", "edit"].includes(action)) this.giveKeysBack();
    };
    return button;
  }

  build(fields) {
    this.form.replaceChildren();
    this.inputs.clear();
    this.typed.clear();
    for (const field of fields) this.inputs.set(field.label, this.addField(field));
    this.reminder = element(this.form, "span", "minelib-note");
    this.reminder.textContent = "Press Enter to start a game with these.";
  }

  addField({ label, value, options, placeholder = "", custom, disabled, at_once: atOnce }) {
    const box = element(this.form, "label", custom ? "is-custom" : "");
    const type = { boolean: "checkbox", number: "number", string: "text" }[typeof value];
    const input = element(box, options ? "select" : "input", "", { "aria-label": label });
    box[type === "checkbox" ? "append" : "prepend"](label);
    if (options) for (const option of options) input.add(new Option(option));
    else Object.assign(input, { type, placeholder });
    input.disabled = Boolean(disabled);
    const isTyped = !options && type !== "checkbox";
    const waits = () => (isTyped && !atOnce) || (options && input.value === "Custom");
    input.oninput = () => {
      this.typed.add(label);
      this.arrange();
    };
    input.onchange = () => {
      if (waits()) return;
      this.submit("settings");
      if (this.byPointer && !isTyped) this.giveKeysBack(); // or else the next arrow key would choose again
    };
    input.onkeydown = (event) => {
      if (event.key === "Enter" && waits()) this.submit("settings");
    };
    return input;
  }

  arrange() {
    const level = this.inputs.get("Level");
    this.form.classList.toggle("shows-custom", level?.value === "Custom");
    this.reminder.hidden = !level || !this.typed.size;
  }
}
