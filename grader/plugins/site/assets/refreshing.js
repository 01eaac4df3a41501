// Carries what a reader has opened or focused over to the newer board that a server sends.

// Countries and groups have no key, but no two of them have the same name.
function keyOfRow(row) {
  return row.dataset.row ?? row.querySelector(".name").textContent;
}

function keepRulingsOpen(older, newer) {
  const opened = older.filter(({ element }) => element.cells[1].querySelector("details[open]"));
  const keys = new Set(opened.map(({ element }) => keyOfRow(element)));
  for (const { element } of newer) {
    if (keys.has(keyOfRow(element))) element.querySelector("details")?.setAttribute("open", "");
  }
}

// Call it before anything is replaced. It acts once the caller has replaced all that it will.
function keepFocus(table) {
  const focused = document.activeElement;
  const row = focused.closest(".board tbody tr");
  const part = [".tabs", ".choices", "#events"].find((each) => focused.closest(each));
  if (!row && !part) return;

  function successor() {
    if (part) {
      const links = [...document.querySelectorAll(`${part} a`)];
      return links.find((each) => each.href === focused.href);
    }
    const newer = [...table.tBodies[0].rows].find((each) => keyOfRow(each) === keyOfRow(row));
    return newer?.querySelector(focused.tagName);
  }

  queueMicrotask(() => (successor() ?? table.parentElement).focus({ preventScroll: true }));
}
