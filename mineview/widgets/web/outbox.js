// Moves on their way to Python; Inbox in frames.py is the other end.

// All the views of one game on this page share an outbox, so that their moves have one order.
function outboxFor(model) {
  const outboxes = (globalThis.minelibOutboxes ??= {});
  return (outboxes[model.get("inbox_name")] ??= { page: Math.random().toString(36).slice(2), count: 0, moves: [] });
}

function post(model, ...move) {
  const outbox = outboxFor(model);
  outbox.moves.push([++outbox.count, ...move]);
  resend(model);
}

// Send every move that Python has not yet made. Returns whether there were any.
function resend(model) {
  const { page, moves } = outboxFor(model);
  if (moves.length) model.send({ page, moves: [...moves] });
  return moves.length > 0;
}

const PATIENCE = 4000; // milliseconds
const SILENT = "Python has not answered yet. If a cell is running, it will when that ends.";
const sayIfUnanswered = (model, node) => setTimeout(() => resend(model) && write(node, SILENT), PATIENCE);

// Forget the moves that Python has made.
function acknowledge(model) {
  const outbox = outboxFor(model);
  const last = model.get("frame").made[outbox.page] ?? 0;
  outbox.moves = outbox.moves.filter(([number]) => number > last);
}
