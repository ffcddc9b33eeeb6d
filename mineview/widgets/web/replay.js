// The mode "replay": every step arrives at once (see replays.py), and runs on the browser's clock.

// One board of a replay. Returns a function that shows it after any number of steps.
function renderTrack(parent, track) {
  const column = element(parent, "div", "minelib-track");
  element(column, "p", "minelib-title").textContent = track.title;
  const beside = element(column, "div", "minelib-beside");
  const grid = new Grid(beside, track.title || "Replay");
  const showRow = track.row && renderRow(beside, [track, ...track.steps].map(({ row }) => row));
  const tally = element(column, "p", "minelib-tally");
  const caption = element(column, "p", "minelib-caption", { role: "status" });

  return (count, playing) => {
    const symbols = track.symbols.map((line) => [...line]);
    const frontier = new Map();
    const steps = track.steps.slice(0, count);
    for (const { changes, joined, left } of steps) {
      for (const [row, col, symbol] of changes) symbols[row][col] = symbol;
      for (const place of left) frontier.delete(String(place));
      for (const place of joined) frontier.set(String(place), place);
    }
    const step = count <= track.steps.length ? steps.at(-1) : null;
    grid.paint({ ...track, symbols });
    if (showRow) showRow((steps.at(-1) ?? track).row);
    grid.layer("frontier", [...frontier.values()]);
    grid.layer("current", step?.cell ? [step.cell] : []);
    grid.layer("neighbor", step?.looks ?? []);
    grid.layer("wasted", step?.wasted ? [step.cell] : []);
    caption.setAttribute("aria-live", playing ? "off" : "polite");
    write(tally, steps.at(-1)?.tally ?? "\u00a0");
    write(caption, step?.caption ?? (count ? `Finished after ${steps.length} steps.` : "Press Play, or step forward."));
  };
}

MODES.replay = (model, root, footer) => {
  const { tracks, speed } = model.get("frame");
  const last = Math.max(...tracks.map((track) => track.steps.length));
  const seek = transport(root, footer, { first: 0, last, speed }, (...when) => boards.forEach((show) => show(...when)));
  const shelf = element(root, "div", "minelib-tracks");
  const boards = tracks.map((track) => renderTrack(shelf, track));
  fit(root, tracks);
  seek(0);
  return () => seek(0);
};
