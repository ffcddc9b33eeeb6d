// A question on a page that has no Python. This follows asking/question.py and widget.py, and a test holds them equal.

function numberIn(text) {
  let plain = text.slice(0, 100).normalize("NFKC").replace(/\s/g, "").replace(/%$/, "").replaceAll("−", "-");
  plain = plain.replaceAll(",", /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(plain) ? "" : ".");
  const parts = plain.split("/").map((part) => (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(part) ? Number(part) : NaN));
  const number = parts[0] / (parts[1] ?? 1);
  if (parts.length > 2 || !Number.isFinite(number)) throw new Error("Type one number, such as 12 or 3.5. A guess is fine.");
  return Number(number.toPrecision(10)); // as the record keeps it
}

// An answer, from the page or the record. One that does not fit the question is an Error.
function answerIn({ kind, choices, symbols }, given) {
  if (kind === "number") return numberIn(given);
  const cells = kind === "choice" || Array.isArray(given) ? given : JSON.parse(`[${given.replaceAll("(", "[").replaceAll(")", "]")}]`);
  if (kind === "choice" ? !choices.includes(given) : !cells.length || cells.some(([row, col]) => symbols[row]?.[col] === undefined)) {
    throw new Error("Click at least one cell. A guess is fine.");
  }
  return kind === "cells" ? [...cells].sort((a, b) => a[0] - b[0] || a[1] - b[1]) : cells;
}

function written(kind, answer) {
  if (kind === "number") return answer.toLocaleString("en-US", { maximumSignificantDigits: 10 });
  return kind === "choice" ? answer : answer.map(([row, col]) => `(${row}, ${col})`).join(", ");
}

// The result for the page, and the entry for the record.
function judged({ kind, prompt }, { key, answer, expected, within, replies, reason }, theirs) {
  const yours = written(kind, theirs);
  const isSame = kind === "number" ? Math.abs(theirs - answer) <= within + 1e-9 : yours === expected;
  const place = (cells, cell) => cells.map(String).indexOf(String(cell));
  const differs = (cell) => (kind === "order" ? place(theirs, cell) !== place(answer, cell) : place(theirs, cell) < 0 !== place(answer, cell) < 0);
  const reply = !isSame && replies.find(([wrong]) => (Array.isArray(wrong) ? differs(wrong) : wrong === theirs))?.[1];
  let lead = isSame ? "Yes." : kind === "choice" ? "It turns out otherwise." : "Compare the two boards.";
  if (kind === "number") lead = yours === written(kind, answer) ? `Yes, ${expected}.` : `You said ${yours}${isSame ? ", which is close" : ""}. It is ${expected}.`;
  const verdict = isSame ? "same" : kind !== "number" ? "other" : theirs < answer ? "lower" : "higher";
  const entry = { event: "answer", exercise: key, verdict, question: prompt, answer: yours, expected };
  return [{ theirs, answer, lead, texts: [reply, reason].filter(Boolean) }, entry];
}
