// Keeps parts of a page up to date. An element with `data-live` is replaced by the element of the
// same id from that address, or from this page's own, for as long as the new one has it too.

const SLOWEST_MS = 2000; // that a quick poll slows down to
const AROUND_THE_BOARD = ["#banners", "#keys", "#events", "#rules", ".tabs", ".choices"];

function follow(id, wait) {
  const element = document.getElementById(id);
  clearTimeout(element?.timer);
  if (!element?.hasAttribute("data-live")) return;
  const every = Number(element.dataset.every);
  element.wait = Math.max(every, Math.min(wait ?? 0, SLOWEST_MS));
  element.timer = setTimeout(() => refresh(id), element.wait);
}

async function refresh(id) {
  const element = document.getElementById(id);
  const address = element.dataset.live;
  clearTimeout(element.timer);
  if (!document.hidden && !isInUse(element)) {
    try {
      const headers = { "X-Refresh": "1", ...(element.tag && { "If-None-Match": element.tag }) };
      const response = await fetch(address || location.href, { headers });
      const text = await response.text();
      document.getElementById("offline").hidden = response.status < 500;
      // Something else may have been sent, or typed, in the meantime.
      if (!element.isConnected || element.dataset.live !== address) return;
      if (response.status === 401) return signInAgain();
      if (response.ok && !isInUse(element)) {
        take(element, new DOMParser().parseFromString(text, "text/html"));
        document.getElementById(id).tag = response.headers.get("ETag");
        document.dispatchEvent(new Event("refreshed"));
      }
    } catch {
      document.getElementById("offline").hidden = false;
    }
  }
  follow(id, 1.3 * (element.wait || 100));
}

// Whatever is half typed or half chosen must not be swept away.
function isInUse(element) {
  const typed = [...element.querySelectorAll("textarea")].some((each) => each.value);
  return typed || element.querySelector("textarea:focus, .filters :focus") !== null;
}

function take(element, page) {
  const newer = page.getElementById(element.id);
  if (element.dataset.stage === "before" && newer.dataset.stage !== "before") refreshAll();
  if (element.id !== "live") return element.replaceWith(newer);
  document.getElementById("hero").replaceChildren(...page.getElementById("hero").childNodes);
  const [table, newTable] = [element, newer].map((each) => each.querySelector("table.board"));
  const headings = (each) => each?.tHead.textContent;
  if (!table && !newTable) return element.replaceChildren(...newer.childNodes);
  if (headings(table) !== headings(newTable)) return location.reload();
  table.takeRows(newTable);
  for (const part of AROUND_THE_BOARD) {
    element.querySelector(part)?.replaceWith(newer.querySelector(part) ?? "");
  }
}

function refreshAll() {
  for (const each of document.querySelectorAll("[data-live]:not(#status)")) refresh(each.id);
}

function signInAgain() {
  location.assign(`/sign-in?next=${encodeURIComponent(location.pathname)}`);
}
