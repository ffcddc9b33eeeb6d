// A deck or a pile beside a board; pictures/rows.py describes them.

const ARROWS = { in: "← in", out: "→ out", now: "← now" };

function drawPile(node, { items }) {
  for (const [text, state] of [...items].reverse()) {
    const line = element(node, "div", state && `is-${state}`, { role: "listitem" });
    element(line, "span", "minelib-chip").textContent = text;
    line.append(ARROWS[state] ?? "");
  }
}

function drawDeck(node, { cards, dealt, marks, moved }) {
  node.style.setProperty("--letters", Math.max(2, ...cards.map((card) => card.length)));
  const faces = cards.map((card, n) => {
    const names = Object.keys(marks).filter((name) => marks[name] === n).join(" ");
    const label = `position ${n}: ${card}${dealt.includes(n) ? ", dealt" : ""}${names && `, ${names}`}`;
    const place = element(node, "div", dealt.includes(n) ? "is-dealt" : "", { role: "listitem", "aria-label": label });
    const face = element(place, "span", moved.includes(n) ? "minelib-chip is-moved" : "minelib-chip");
    element(place, "small").textContent = n;
    element(place, "b").textContent = names;
    return Object.assign(face, { textContent: card });
  });
  if (moved.length !== 2) return;
  // Each of the two slides in from the other's place, and a bridge joins them if they are on one line.
  const [a, b] = moved.map((n) => faces[n].parentNode);
  const [dx, dy] = [b.offsetLeft - a.offsetLeft, b.offsetTop - a.offsetTop];
  a.style.cssText = `--dx: ${dx}px; --dy: ${dy}px`;
  b.style.cssText = `--dx: ${-dx}px; --dy: ${-dy}px`;
  a.classList.toggle("has-bridge", !dy);
}

// Returns a function that shows one. `all` are those that will be shown, so that the place keeps one size.
function renderRow(parent, all) {
  const { kind } = all[0];
  const box = element(parent, "div", `minelib-row minelib-${kind}`);
  const title = element(box, "p", "minelib-title");
  const node = element(box, "div", "", { role: "list" });
  const most = (measure) => all.reduce((top, row) => Math.max(top, measure(row)), 1);
  if (kind === "pile") {
    node.style.setProperty("--tallest", most((row) => row.items.length));
    box.style.setProperty("--letters", most((row) => Math.max(row.title.length - 8, ...row.items.map(([text]) => text.length))));
  } else box.style.setProperty("--cards", most((row) => row.cards.length));
  let shown = null;
  return (row) => {
    if (row === shown) return;
    shown = row;
    write(title, row.title);
    node.setAttribute("aria-label", row.title);
    node.replaceChildren();
    (kind === "deck" ? drawDeck : drawPile)(node, row);
  };
}
