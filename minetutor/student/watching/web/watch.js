// The mode "watch": a whole trace arrives at once (see `frame` in scenes.py), and is stepped through here.

const LIGHTS = ["read", "written", "wasted", "missed"];
const MOST_CALLS = 5; // shown of those that are waiting
const MOST_PICKS = 24;
const TOKENS =
  /(#.*)|("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|\b(and|break|continue|def|elif|else|except|for|from|if|import|in|is|lambda|not|or|pass|return|try|while|yield|None|True|False)\b/;

// The code. Returns a function that marks some of its lines.
function renderCode(parent, code, onClick) {
  const pane = element(parent, "div", "minelib-code", { role: "group", "aria-label": "Code", tabindex: 0 });
  const margin = (text) => text.search(/\S|$/);
  let indent = 0;
  const lines = code.map(([number, text, starts], n) => {
    const isFirst = starts && (n === 0 || number !== code[n - 1][0] + 1);
    if (isFirst) indent = margin(text);
    const line = element(pane, "div", isFirst ? "is-first" : "", { "data-line": number });
    line.style.setProperty("--indent", Math.max(0, margin(text) - indent));
    const kinds = ["", "is-comment", "is-string", "is-keyword"];
    text.trimStart().split(TOKENS).forEach((part, n) => part && (element(line, "span", kinds[n % 4]).textContent = part));
    line.onclick = () => onClick(n);
    return line;
  });
  return (marked) => {
    lines.forEach((line, n) => line.setAttribute("aria-current", marked.includes(n) ? "step" : "false"));
    const { offsetTop: top, offsetHeight: height } = lines[marked[0]] ?? lines[0];
    if (top < pane.scrollTop || top + height > pane.scrollTop + pane.clientHeight) {
      pane.scrollTop = top - pane.clientHeight / 2;
    }
  };
}

// A small label on a cell. It belongs to the row, since a cell may be clipped to its shape.
function badge(grid, row, col, kind, text) {
  const label = element(grid.at(row, col).parentNode, "span", kind, { "aria-hidden": true });
  label.style.setProperty("--col", col);
  label.textContent = text;
}

// One of a step's boards, as a Grid paints it.
function boardAt({ pool, cell_shape }, step, n) {
  return { symbols: pool[step.boards[n]].map((row) => pool[row]), cell_shape };
}

// The boards, with a key to what is drawn on the first. Returns a function that shows a step on them.
function renderBoards(parent, trace, onPick) {
  const { boards, groups, pool } = trace;
  const shelf = element(parent, "div", "minelib-tracks");
  const grids = boards.map((name, n) => {
    const column = element(shelf, "div", "minelib-track");
    element(column, "p", "minelib-title").textContent = name;
    const grid = new Grid(column, name);
    grid.onPick((cell) => onPick(n, cell));
    return grid;
  });
  const parsed = {};
  const rowAt = (step, n) => (parsed[step.rows[n]] ??= JSON.parse(pool[step.rows[n]]));
  const rows = trace.steps[0].rows.map((_, n) => renderRow(shelf, trace.steps.map((step) => rowAt(step, n))));
  const key = element(parent, "p", "minelib-key");
  let style = 0;
  const styles = groups.map(([, isMines]) => (isMines ? "mines" : `group${style++}`));
  const entry = (kind, text) => Object.assign(element(key, "span", `is-${kind}`), { textContent: text });
  const entries = styles.map((kind) => entry(kind, ""));
  if (boards.length) for (const kind of ["read", "written"]) entry(kind, kind);

  return (step) => {
    rows.forEach((show, n) => show(rowAt(step, n)));
    const lights = pool[step.lights].map((light) => pool[light]);
    grids.forEach((grid, n) => {
      grid.paint(boardAt(trace, step, n));
      for (const old of grid.node.querySelectorAll(".minelib-tag, .minelib-times")) old.remove();
      const lit = lights.filter(([board]) => board === n);
      for (const kind of LIGHTS) grid.layer(kind, lit.filter((light) => light[3] === kind).map((light) => light.slice(1)));
      for (const [, row, col, , label] of lit.filter((light) => light[4] && grid.at(light[1], light[2]))) {
        badge(grid, row, col, "minelib-tag", label);
      }
      grid.cells.forEach(([{ parentNode: row }], r) => {
        const twin = pool[step.twins[n]][r];
        if (twin) row.dataset.twin = `is ${twin}`;
        else delete row.dataset.twin;
      });
    });
    step.groups.forEach((group, n) => {
      const [total, ...rows] = pool[group];
      const cells = rows.flatMap((row, r) => pool[row].map((times, c) => [r, c, times])).filter(([, , times]) => times);
      grids[0].layer(styles[n], cells);
      for (const [row, col, times] of cells.filter(([, , times]) => times > 1)) {
        badge(grids[0], row, col, "minelib-times", `×${times}`);
      }
      write(entries[n], `${groups[n][0]}: ${total}`);
    });
  };
}

// The variables, the waiting calls, the picks and the printing. Returns a function that shows them after a step.
function renderState(parent, { steps, calls, pool, printed, is_recursive: hasPile }) {
  const pane = (title, tag, isNeeded = true) => {
    const box = element(parent, "div", "minelib-pane", { role: "group", "aria-label": title });
    box.hidden = !isNeeded;
    element(box, "b").textContent = title;
    return element(box, tag, "", { tabindex: 0 });
  };
  const variables = pane("Variables", "div");
  const stack = pane("Waiting calls", "div", calls.length > 1 && !hasPile);
  const picks = pane("Picks", "div", steps.some((step) => step.picks.length));
  const output = pane("Printed", "pre", Boolean(printed));
  return (at) => {
    const step = steps[at];
    const before = pool[steps.slice(0, at).findLast((other) => other.call === step.call)?.variables] ?? [];
    variables.replaceChildren();
    for (const variable of pool[step.variables]) {
      element(variables, "div", before.includes(variable) ? "" : "is-changed").textContent = pool[variable].join(" = ");
    }
    const waiting = [];
    for (let call = calls[step.call][1]; call >= 0; call = calls[call][1]) waiting.push(calls[call][0]);
    const more = waiting.length - MOST_CALLS + 1;
    if (more > 1) waiting.splice(MOST_CALLS - 2, more, `… ${more} more`);
    stack.replaceChildren();
    for (const text of [`▸ ${calls[step.call][0]}`, ...waiting]) element(stack, "div").textContent = text;
    const picked = steps.slice(0, at + 1).flatMap((other) => other.picks);
    write(picks, `${picked.length} so far: ${picked.length > MOST_PICKS ? "… " : ""}${picked.slice(-MOST_PICKS).join(", ")}`);
    write(output, printed.slice(0, step.printed));
    output.scrollTop = output.scrollHeight;
    parent.style.minHeight = `${parent.offsetHeight}px`; // If it shrank again, the page would jump.
  };
}

MODES.watch = (model, root, footer) => {
  const trace = model.get("frame");
  const { steps, pool } = trace;
  const speed = steps.length <= 20 ? 1 : steps.length <= 150 ? 2 : 10;
  let at = 0;
  const seek = transport(root, footer, { first: 1, last: steps.length, speed }, (count, playing) => {
    at = count - 1;
    caption.setAttribute("aria-live", playing ? "off" : "polite");
    caption.classList.toggle("is-warning", trace.failed && count === steps.length);
    writeProse(caption, steps[at].caption);
    mark(steps[at].lines);
    showBoards(steps[at]);
    showState(at);
  });

  // Go to the next step that passes the test, coming round to the start if need be.
  function jump(test, otherwise) {
    const next = steps.findIndex((step, n) => n > at && test(step));
    if (next >= 0 || steps.some(test)) seek(1 + (next >= 0 ? next : steps.findIndex(test)));
    else writeProse(caption, otherwise);
  }

  const ending = element(root, "p", "minelib-ending");
  element(ending, "span", trace.failed ? "is-warning" : "").textContent = trace.ending;
  const help = ` Click ${trace.boards.length ? "a cell or " : ""}a line to jump to its next step.`;
  element(ending, "span", "minelib-note").textContent = help;
  const caption = element(root, "p", "minelib-told", { role: "status" });
  const panes = element(root, "div", "minelib-panes");
  const mark = renderCode(panes, trace.code, (line) => jump((step) => step.lines.includes(line), "No step runs that line."));
  const showBoards = renderBoards(element(panes, "div", "minelib-stage"), trace, (board, { row, col }) => {
    const touches = (light) => String(pool[light].slice(0, 3)) === String([board, row, col]);
    jump((step) => pool[step.lights].some(touches), `No step touches (${row}, ${col}) of \`${trace.boards[board]}\`.`);
  });
  const showState = renderState(element(root, "div", "minelib-state"), trace);
  if (trace.boards.length) fit(root, [boardAt(trace, steps[0], 0)]);
  seek(1);
  return () => seek(1);
};
