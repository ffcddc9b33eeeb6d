// Play, step and drag through the steps from `first` to `last`, on the browser's clock.

const SPEEDS = [1, 2, 5, 10, 30, 100]; // steps a second

// `draw(step, playing)` shows one step. Returns `seek(step)`, which stops the playing and goes there.
function transport(root, footer, { first, last, speed: firstSpeed }, draw) {
  const bar = element(root, "div", "minelib-transport");
  const button = (text, label, action) =>
    Object.assign(element(bar, "button", "", label ? { "aria-label": label, title: label } : {}), {
      textContent: text,
      onclick: action,
    });
  const go = button("Play", "", () => (clock ? seek(count) : start()));
  go.className = "minelib-go";
  button("◂", "Step back", () => seek(count - 1));
  button("▸", "Step forward", () => seek(count + 1));
  const slider = element(bar, "input", "", { type: "range", min: first, max: last, "aria-label": "Step" });
  const readout = element(bar, "output", "", { role: "none" });
  const speed = element(bar, "select", "", { "aria-label": "Speed" });
  for (const rate of SPEEDS) speed.add(new Option(`${rate} a second`, rate, false, rate === firstSpeed));
  bar.append(footer);
  let count = first;
  let clock = null; // the pending animation frame, while playing

  function show(step) {
    count = Math.max(first, Math.min(last, step));
    slider.value = count;
    write(readout, `Step ${count} of ${last}`);
    write(go, clock ? "Pause" : "Play");
    draw(count, Boolean(clock));
  }

  function seek(step) {
    cancelAnimationFrame(clock);
    clock = null;
    show(step);
  }

  // Steps are owed by the time that has passed, so a slow frame does not slow the playing.
  function start() {
    let position = count === last ? 1 : count + 1;
    let before = null;
    clock = requestAnimationFrame(function tick(now) {
      position += (Math.min(now - (before ?? now), 500) / 1000) * Number(speed.value);
      before = now;
      if (position >= last) return seek(last);
      clock = requestAnimationFrame(tick);
      if (Math.floor(position) !== count) show(Math.floor(position));
    });
    show(position);
  }

  slider.oninput = () => seek(slider.valueAsNumber);
  bar.addEventListener("keydown", (event) => {
    const target = { ArrowLeft: count - 1, ArrowRight: count + 1, Home: first, End: last }[event.key];
    if (target === undefined || event.target.tagName !== "BUTTON" || event.altKey || event.metaKey) return;
    event.preventDefault();
    seek(target);
  });
  return seek;
}
