// Sorts and searches the standings, and brings them back as they were after Back or a reload.

// Laying a table out is what takes the time, so a long one starts short. The CSS has this too.
const FIRST_ROWS = 100;
// Browsers refuse a page that rewrites its history too often.
const SAVE_AFTER_MS = 200;

function readRows(table) {
  const countries = Object.entries(JSON.parse(table.dataset.aliases));
  const aliases = new Map(countries.map(([country, names]) => [country, names.map(fold)]));
  let rankAbove = 0;
  return [...table.tBodies[0].rows].map((element) => {
    const name = element.querySelector(".name").textContent;
    const from = element.querySelector(".from")?.textContent ?? "";
    const values = [...element.cells].map((cell) =>
      cell.tagName === "TH" ? name : points(cell.dataset.value ?? cell.textContent),
    );
    // A guest has no rank, and stays where their score has put them.
    if (element.classList.contains("guest")) values[0] = rankAbove;
    rankAbove = values[0];
    const terms = searchable(`${name} ${from}`, aliases.get(element.dataset.country) ?? []);
    return { element, values, terms, isOwn: isOwnRow(element) };
  });
}

// A lone question mark has earned nothing yet, and so ranks as 0.
function points(text) {
  return text === "?" ? 0 : parseFloat(text);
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

// Keeps the view in this page's entry of the history, which works from disk as well.
function remember(view, scroller) {
  let timer;
  function save() {
    clearTimeout(timer);
    history.replaceState({ ...view, left: scroller.scrollLeft }, "");
  }
  function saveSoon() {
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_AFTER_MS);
  }
  document.addEventListener("click", save);
  document.addEventListener("input", saveSoon);
  scroller.addEventListener("scroll", saveSoon);
  // A link within the page starts a new entry.
  window.addEventListener("hashchange", save);
}

// An event's heading is a link, so its button goes beside it. The button has no text, since the
// server's script compares the headings with those of a newer page.
function addSortButton(header) {
  const button = document.createElement("button");
  const link = header.querySelector("a");
  if (link) {
    button.title = `Sort by ${link.textContent}`;
    // Or a screen reader would say the button's name before every cell of the column.
    header.setAttribute("aria-label", link.textContent);
    link.after(button);
  } else {
    button.append(...header.childNodes);
    header.append(button);
  }
  return button;
}

// Done as the pointer comes, since a tooltip on every name would make a long page larger.
function spellOutIfCut({ target }) {
  const text = target.closest(".name, .from");
  if (text) text.title = text.scrollWidth > text.clientWidth ? text.textContent : "";
}

// Returns a function that takes the rows of a newer table, and keeps the view as it is.
function enliven(table) {
  const card = table.closest("#standings");
  const search = card.querySelector("input[type=search]");
  const more = card.querySelector("button.more");
  const status = card.querySelector("[role=status]");
  const scroller = table.parentElement;
  const headers = [...table.tHead.rows[0].cells];
  const view = { column: 0, direction: "ascending", query: "", all: false, left: 0 };
  // The site may have been built again since, with other columns.
  if (history.state?.column < headers.length) Object.assign(view, history.state);
  let byRank, rows;

  function read(source) {
    byRank = readRows(source);
    const own = byRank.find((row) => row.isOwn);
    if (own) markOwnRow(own.element, goToOwnPlace);
  }

  function sort() {
    for (const each of headers) each.removeAttribute("aria-sort");
    headers[view.column].setAttribute("aria-sort", view.direction);
    rows = sorted(byRank, view.column, view.direction);
  }

  function draw() {
    const matches = matcher(view.query);
    const found = rows.filter((row) => matches(row.terms));
    const shown = new Set(view.all ? found : found.slice(0, FIRST_ROWS));
    const body = document.createElement("tbody");
    for (const row of rows) if (shown.has(row) || row.isOwn) body.append(row.element);
    table.tBodies[0].replaceWith(body);
    table.classList.add("live");
    more.hidden = shown.size === found.length;
    status.textContent = describe(shown.size, found.length, rows.length);
    reframe();
  }

  // Its place is among its neighbours, whom a search or the short table may have left out.
  function goToOwnPlace() {
    view.query = search.value = "";
    view.all ||= rows.findIndex((row) => row.isOwn) >= FIRST_ROWS;
    draw();
    scrollToOwnRow(table);
  }

  function sortBy(header) {
    const flipped = { ascending: "descending", descending: "ascending" };
    view.column = header.cellIndex;
    view.direction = flipped[header.getAttribute("aria-sort")] ?? header.dataset.first;
    sort();
    draw();
  }

  for (const header of headers) {
    addSortButton(header).addEventListener("click", () => sortBy(header));
  }
  table.addEventListener("pointerover", spellOutIfCut);
  search.addEventListener("input", () => {
    view.query = search.value;
    draw();
  });
  more.addEventListener("click", () => {
    view.all = true;
    draw();
    // The button is gone now, so the keyboard goes on from the first new row.
    (table.tBodies[0].rows[FIRST_ROWS].querySelector("a") ?? scroller).focus();
  });

  const reframe = frameTable(table);
  // The browser puts the window's scroll back by itself, once the rows are as they were.
  search.value = view.query;
  read(table);
  sort();
  draw();
  scroller.scrollLeft = view.left;
  remember(view, scroller);
  return (newer) => {
    const older = byRank;
    keepFocus(table);
    read(newer);
    keepRulingsOpen(older, byRank);
    sort();
    draw();
  };
}
