// The front page's buttons wait for any drawing that is still being turned into a file.

const GATHERING = "Gathering the boards that you drew on the reading pages…";
const LONGEST_GATHERING = 30_000; // milliseconds. A download must not wait for ever for Python.

function holdButtons(isHeld) {
  for (const button of document.querySelectorAll("#download, #bring")) {
    button.disabled = isHeld;
    button.style.opacity = isHeld ? "0.5" : "";
  }
}

async function waitForDrawings() {
  const line = document.createElement("p");
  line.setAttribute("role", "status");
  line.textContent = GATHERING;
  document.getElementById("outcome").before(line);
  holdButtons(true);
  const patience = setTimeout(() => {
    holdButtons(false);
    line.textContent = `${DRAWING_LEFT_OUT} It needs Python, which has not loaded.`;
  }, LONGEST_GATHERING);

  const news = await earlierDrawings;
  clearTimeout(patience);
  holdButtons(false);
  line.textContent = news.join(" ");
  line.className = "warning";
  if (news.length === 0) line.remove();
}

waitForDrawings();
