// Tells the CSS how wide the board's columns are. It cannot stick one column beside another, or
// line up rows of two lines, without knowing that.

const NARROWEST_NAME_REM = 9; // the CSS has this too
// With less room than this beside the totals, the events go on a line of their own.
const LEAST_ROOM_FOR_EVENTS_REM = 16;

// The width that a column needs, which is the same however its rows are laid out.
function neededWidth(rows, header) {
  const text = document.createRange();
  // Digits are all as wide as each other, so a long board has few cells that need measuring.
  const unlike = new Map();
  for (const row of rows) {
    const cell = row.cells[header.cellIndex];
    unlike.set(cell.firstChild.className + cell.textContent.replace(/\d/g, "0"), cell);
  }
  const widths = [...unlike.values()].map((cell) => {
    text.selectNodeContents(cell);
    return (cell.firstElementChild ?? text).getBoundingClientRect().width;
  });
  const { paddingLeft, paddingRight } = getComputedStyle(header);
  return Math.ceil(Math.max(...widths) + parseFloat(paddingLeft) + parseFloat(paddingRight));
}

// Returns a function that fits the columns to the rows that are shown, and to the window.
function columnFitter(table) {
  const [rank] = table.tHead.rows[0].cells;
  const totals = [...table.tHead.querySelectorAll(".total")];
  const events = [...table.tHead.querySelectorAll(".event")];
  const sum = (widths) => widths.reduce((all, each) => all + each, 0);
  const rule = (header, style) => `.board tr > :nth-child(${header.cellIndex + 1}) { ${style} }`;
  // A server's security policy allows no style element, and this is quicker than styling each cell.
  const sheet = new CSSStyleSheet();
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  table.style.setProperty("--total-count", totals.length);
  table.style.setProperty("--event-count", events.length);
  let written;

  return () => {
    const rows = [...table.rows];
    const measure = (header) => neededWidth(rows, header);
    const [ofRank, ofTotals, ofEvents] = [measure(rank), totals.map(measure), events.map(measure)];
    const figures = ofRank + sum(ofTotals);
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const room = table.parentElement.clientWidth - figures - NARROWEST_NAME_REM * rem;
    const isCramped = room < Math.min(sum(ofEvents), LEAST_ROOM_FOR_EVENTS_REM * rem);
    table.classList.toggle("two-lines", events.length > 0 && isCramped);
    table.classList.toggle("all-fit", room >= sum(ofEvents));

    const before = (index) => ofRank + sum(ofTotals.slice(0, index));
    const rules = [
      `.js .board { --rank: ${ofRank}px; --figures: ${figures}px; --events: ${sum(ofEvents)}px }`,
      ...totals.map((each, i) => rule(each, `--width: ${ofTotals[i]}px; --before: ${before(i)}px`)),
      ...events.map((each, i) => rule(each, `--width: ${ofEvents[i]}px`)),
    ].join("\n");
    if (rules !== written) sheet.replaceSync((written = rules));
  };
}
