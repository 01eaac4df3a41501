// Keeps a table that is wider than its card readable: it says which events are out of view, and
// holds the header and the reader's own row on screen.

// Returns a function to call whenever the rows have changed.
function frameTable(table) {
  const scroller = table.parentElement;
  const frame = scroller.parentElement;
  const pager = frame.querySelector(".pager");
  const [earlier, later] = pager.querySelectorAll("button");
  const events = [...table.tHead.querySelectorAll(".event")];
  const lastTotal = [...table.tHead.querySelectorAll(".total")].at(-1);
  const fitColumns = columnFitter(table);
  const box = (element) => element.getBoundingClientRect();
  let ownRow;

  // The ranks, the names and the totals stay put, and the events pass beneath or below them.
  const leftEdge = () =>
    table.classList.contains("two-lines") ? box(scroller).left : box(lastTotal).right;
  const rightEdge = () => box(scroller).right;
  const cutOnTheLeft = () => events.filter((each) => box(each).left < leftEdge() - 1);
  const cutOnTheRight = () => events.filter((each) => box(each).right > rightEdge() + 1);

  function label(button, count) {
    button.disabled = count === 0;
    button.textContent = `${count} more ${count === 1 ? "event" : "events"}`;
  }

  function signColumns() {
    label(earlier, cutOnTheLeft().length);
    label(later, cutOnTheRight().length);
    frame.classList.toggle("cut-left", !earlier.disabled);
  }

  // CSS cannot stick a row to the window from inside a box that scrolls sideways. There, a row
  // sticks to the box, so it is told how much of the box lies beyond the window.
  function holdRows() {
    const isWide = frame.classList.contains("wide");
    const top = box(scroller).top;
    const above = isWide ? `${Math.max(0, box(pager).bottom - top)}px` : "var(--bar, 0px)";
    const below = isWide ? Math.max(0, top + scroller.clientHeight - window.innerHeight) : 0;
    table.tHead.style.top = above;
    if (!ownRow) return;
    ownRow.style.top = `calc(${above} + ${box(table.tHead).height}px)`;
    ownRow.style.bottom = `${below}px`;
    pointToOwnPlace(ownRow);
  }

  function measure() {
    ownRow = table.querySelector(".own");
    fitColumns();
    frame.classList.toggle("wide", table.offsetWidth > scroller.clientWidth);
    signColumns();
    holdRows();
  }

  // A column that is wider than the room for it may be at the far edge already.
  const step = (column, distance) => (distance > 1 ? distance : box(column).width);
  earlier.addEventListener("click", () => {
    const column = cutOnTheLeft().at(-1);
    scroller.scrollLeft -= step(column, rightEdge() - box(column).right);
  });
  later.addEventListener("click", () => {
    const [column] = cutOnTheRight();
    scroller.scrollLeft += step(column, box(column).left - leftEdge());
  });
  // The browser takes a heading that lies beneath the names to be in view.
  table.tHead.addEventListener("focusin", ({ target }) => {
    const column = target.closest(".event");
    if (!column || !target.matches(":focus-visible")) return;
    scroller.scrollLeft += Math.max(0, box(column).right - rightEdge());
    scroller.scrollLeft -= Math.max(0, leftEdge() - box(column).left);
  });
  scroller.addEventListener("scroll", signColumns);
  window.addEventListener("scroll", holdRows);
  window.addEventListener("resize", holdRows);
  // A banner that comes or goes moves the table, and changes the height of the body alone.
  new ResizeObserver(holdRows).observe(document.body);
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  observer.observe(table);
  observer.observe(scroller);
  return measure;
}
