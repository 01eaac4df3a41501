// Keeps a table that is wider than its card readable: it says what is out of view, and holds
// the header on screen.

function frameTable(table) {
  const scroller = table.parentElement;
  const frame = scroller.parentElement;
  const pager = frame.querySelector(".pager");
  const [earlier, later] = pager.querySelectorAll("button");
  const headers = [...table.tHead.rows[0].cells];
  const [rank, name, ...others] = headers;
  const total = others.pop();
  const box = (element) => element.getBoundingClientRect();
  const isWide = () => frame.classList.contains("wide");

  // The names and the totals stay put, and the other columns pass beneath them.
  const cutOnTheLeft = () => others.filter((each) => box(each).left < box(name).right - 1);
  const cutOnTheRight = () => others.filter((each) => box(each).right > box(total).left + 1);

  function label(button, count) {
    button.disabled = count === 0;
    button.textContent = `${count} more ${count === 1 ? "column" : "columns"}`;
  }

  function signColumns() {
    const rankIsCut = box(rank).left < box(scroller).left - 1;
    label(earlier, cutOnTheLeft().length + Number(rankIsCut));
    label(later, cutOnTheRight().length);
    frame.classList.toggle("cut-left", !earlier.disabled);
    frame.classList.toggle("cut-right", !later.disabled);
  }

  // CSS cannot stick a header to the window from inside a box that scrolls sideways.
  function holdHeader() {
    const drop = isWide() ? Math.max(0, box(pager).bottom - box(table).top) : 0;
    table.tHead.style.top = `${drop}px`;
  }

  function measure() {
    frame.classList.toggle("wide", table.offsetWidth > scroller.clientWidth);
    signColumns();
    holdHeader();
  }

  // A column that is wider than the room for it may be at the far edge already.
  const step = (column, distance) => (distance > 1 ? distance : box(column).width);
  earlier.addEventListener("click", () => {
    const column = cutOnTheLeft().at(-1);
    if (!column) scroller.scrollLeft = 0;
    else scroller.scrollLeft -= step(column, box(total).left - box(column).right);
  });
  later.addEventListener("click", () => {
    const [column] = cutOnTheRight();
    scroller.scrollLeft += step(column, box(column).left - box(name).right);
  });
  scroller.addEventListener("scroll", signColumns);
  window.addEventListener("scroll", holdHeader);
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  observer.observe(table);
  observer.observe(scroller);
  measure();
}
