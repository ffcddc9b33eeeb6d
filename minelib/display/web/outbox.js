// Moves on their way to Python; Inbox in widget.py is the other end.

// All the views of one game on this page share an outbox, so that their moves have one order.
function outboxFor(model) {
  const outboxes = (globalThis.minelibOutboxes ??= {});
  return (outboxes[model.get("inbox_name")] ??= { page: Math.random().toString(36).slice(2), count: 0, moves: [] });
}

function post(model, ...move) {
  const outbox = outboxFor(model);
  outbox.moves.push([++outbox.count, ...move]);
  model.send({ page: outbox.page, moves: [...outbox.moves] });
}

// Forget the moves that Python has made.
function acknowledge(model) {
  const outbox = outboxFor(model);
  const last = model.get("frame").made[outbox.page] ?? 0;
  outbox.moves = outbox.moves.filter(([number]) => number > last);
}
