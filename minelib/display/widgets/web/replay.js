// The mode "replay": every step arrives at once (see replays.py), and runs on the browser's clock.

const SPEEDS = [1, 2, 5, 10, 30, 100]; // steps a second

// One board of a replay. Returns a function that shows it after any number of steps.
function renderTrack(parent, track) {
  const column = element(parent, "div", "minelib-track");
  element(column, "p", "minelib-title").textContent = track.title;
  const grid = new Grid(column, track.title || "Replay");
  const tally = element(column, "p", "minelib-tally");
  const caption = element(column, "p", "minelib-caption", { role: "status" });

  return (count, playing) => {
    const faces = track.faces.map((line) => [...line]);
    const frontier = new Map();
    const steps = track.steps.slice(0, count);
    for (const { cell, face, joined, left } of steps) {
      faces[cell[0]][cell[1]] = face;
      for (const place of left) frontier.delete(String(place));
      for (const place of joined) frontier.set(String(place), place);
    }
    const step = count <= track.steps.length ? steps.at(-1) : null;
    grid.paint(faces);
    grid.layer("frontier", [...frontier.values()]);
    grid.layer("current", step ? [step.cell] : []);
    grid.layer("neighbor", step?.looks ?? []);
    grid.layer("wasted", step?.wasted ? [step.cell] : []);
    caption.setAttribute("aria-live", playing ? "off" : "polite");
    write(tally, steps.at(-1)?.tally ?? "\u00a0");
    write(caption, step?.caption ?? (count ? `Finished after ${steps.length} steps.` : "Press Play, or step forward."));
  };
}

function renderReplay(model, root, footer) {
  const { tracks, speed: firstSpeed } = model.get("frame");
  const last = Math.max(...tracks.map((track) => track.steps.length));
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
  const slider = element(bar, "input", "", { type: "range", min: 0, max: last, "aria-label": "Step" });
  const readout = element(bar, "output", "", { role: "none" });
  const speed = element(bar, "select", "", { "aria-label": "Speed" });
  for (const rate of SPEEDS) speed.add(new Option(`${rate} a second`, rate, false, rate === firstSpeed));
  bar.append(footer);
  const shelf = element(root, "div", "minelib-tracks");
  const boards = tracks.map((track) => renderTrack(shelf, track));
  let count = 0;
  let clock = null; // the pending animation frame, while playing

  function show(step) {
    count = Math.max(0, Math.min(last, step));
    slider.value = count;
    write(readout, `Step ${count} of ${last}`);
    write(go, clock ? "Pause" : "Play");
    for (const board of boards) board(count, Boolean(clock));
  }

  function seek(step) {
    cancelAnimationFrame(clock);
    clock = null;
    show(step);
  }

  // Steps are owed by the time that has passed, so a slow frame does not slow the replay.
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
  fit(root, tracks.map((track) => track.faces));
  show(0);
  return () => cancelAnimationFrame(clock);
}
