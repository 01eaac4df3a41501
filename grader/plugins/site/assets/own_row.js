// Marks the row of the contestant who is reading. A server sends everyone the same board, and
// names the reader's row on the page's root.

function isOwnRow(row) {
  const key = document.documentElement.dataset.row;
  return Boolean(key) && row.dataset.row === key;
}

function markOwnRow(row, goToPlace) {
  const mark = document.createElement("button");
  Object.assign(mark, { className: "you", textContent: "You", title: "Go to your place" });
  mark.addEventListener("click", goToPlace);
  row.cells[1].prepend(mark);
  row.classList.add("own");
  row.setAttribute("aria-current", "true");
  foldRulings(row.cells[1]);
}

// The row never leaves the window, so it must not fill it.
function foldRulings(cell) {
  const rulings = cell.querySelectorAll(":scope > .ruling");
  if (rulings.length === 0) return;
  const [details, summary] = ["details", "summary"].map((tag) => document.createElement(tag));
  summary.textContent = `${rulings.length} ${rulings.length === 1 ? "ruling" : "rulings"}`;
  details.append(summary, ...rulings);
  cell.append(details);
}

// Where the row's top would be in the window, if it did not stick to the edges.
function placeOfOwnRow(row) {
  const above = row.previousElementSibling?.getBoundingClientRect().bottom;
  return above ?? row.parentElement.getBoundingClientRect().top;
}

// The mark's arrow points to the row's place while the row is stuck away from it.
function pointToOwnPlace(row) {
  const distance = placeOfOwnRow(row) - row.getBoundingClientRect().top;
  row.classList.toggle("from-above", distance < -1);
  row.classList.toggle("from-below", distance > 1);
}

function scrollToOwnRow(table) {
  const row = table.querySelector(".own");
  window.scrollBy(0, placeOfOwnRow(row) - (window.innerHeight - row.offsetHeight) / 2);
  row.querySelector(".you").focus({ preventScroll: true });
}
