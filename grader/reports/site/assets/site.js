// Sorts and searches the standings. Without it, every row is shown, in order of rank.
"use strict";

// Laying a table out is what takes the time, so a long one starts short. site.css has this too.
const FIRST_ROWS = 100;

document.documentElement.classList.add("js");
document.addEventListener("DOMContentLoaded", () => {
  const table = document.querySelector("table.board");
  if (table) enliven(table);
});

function fold(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
}

function readRow(element) {
  const name = element.querySelector(".name").textContent;
  const from = element.querySelector("small")?.textContent ?? "";
  const values = [...element.cells].map((cell) =>
    cell.tagName === "TH" ? name : parseFloat(cell.textContent),
  );
  return { element, values, words: fold(`${name} ${from}`) };
}

// An empty cell goes last in either direction, and ties stay in order of rank.
function sorted(rows, column, direction) {
  const sign = direction === "ascending" ? 1 : -1;
  const collator = new Intl.Collator(undefined, { numeric: true });
  return [...rows].sort((left, right) => {
    const [a, b] = [left.values[column], right.values[column]];
    if (typeof a === "string") return sign * collator.compare(a, b);
    return Number.isNaN(a) - Number.isNaN(b) || sign * (a - b) || 0;
  });
}

function describe(shown, found, all) {
  const [some, many, most] = [shown, found, all].map((count) => count.toLocaleString("en"));
  if (found === 0) return "Nothing matches.";
  if (found === all) return `Showing ${some} of ${most}.`;
  return `Found ${many} of ${most}${shown < found ? `, showing ${some}` : ""}.`;
}

function enliven(table) {
  const search = document.querySelector("input[type=search]");
  const more = document.querySelector("button.more");
  const status = document.querySelector("[role=status]");
  const headers = [...table.tHead.rows[0].cells];
  const byRank = [...table.tBodies[0].rows].map(readRow);
  let rows = byRank;
  let limit = FIRST_ROWS;

  function draw() {
    const words = fold(search.value).split(/\s+/);
    const found = rows.filter((row) => words.every((word) => row.words.includes(word)));
    const shown = found.slice(0, limit);
    const body = document.createElement("tbody");
    for (const row of shown) body.append(row.element);
    table.tBodies[0].replaceWith(body);
    more.hidden = shown.length === found.length;
    status.textContent = describe(shown.length, found.length, rows.length);
  }

  function sortBy(header) {
    const flipped = { ascending: "descending", descending: "ascending" };
    const direction = flipped[header.getAttribute("aria-sort")] ?? header.dataset.first;
    for (const each of headers) each.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", direction);
    rows = sorted(byRank, header.cellIndex, direction);
    draw();
  }

  for (const header of headers) {
    const button = document.createElement("button");
    button.append(...header.childNodes);
    button.addEventListener("click", () => sortBy(header));
    header.append(button);
  }
  search.addEventListener("input", draw);
  // Going back to this page puts the search's text back, without an input event.
  window.addEventListener("pageshow", () => search.value && draw());
  more.addEventListener("click", () => {
    limit = Infinity;
    draw();
    // The button is gone now, so the keyboard goes on from the first new row.
    (table.tBodies[0].rows[FIRST_ROWS].querySelector("a") ?? table.parentElement).focus();
  });
  draw();
  table.classList.add("live");
}
