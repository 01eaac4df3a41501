// Keeps parts of a page up to date. An element with `data-live` follows the element of the same id
// at that address, or at this page's own, for as long as the new one has it too.

const SLOWEST_MS = 2000; // that a quick poll slows down to
const PATIENCE_MS = 20_000; // for an answer, after which it is asked for again
const AROUND_THE_BOARD = ["#banners", "#keys", "#events", "#rules", ".tabs", ".choices"];
const EDITED_PARTS = ["#hero", ".prose", "#examples", "aside", "#actions"];

function follow(id, wait) {
  const element = document.getElementById(id);
  clearTimeout(element?.timer);
  if (!element?.hasAttribute("data-live")) return;
  const every = Number(element.dataset.every);
  element.wait = Math.max(every, Math.min(wait ?? 0, SLOWEST_MS));
  element.timer = setTimeout(() => refresh(id), element.wait);
}

// A hidden tab asks only for the status, which its title shows.
async function refresh(id) {
  const element = document.getElementById(id);
  if (!element) return;
  const turn = (element.turn = {});
  clearTimeout(element.timer);
  if (!document.hidden || id === "status") {
    try {
      const headers = { "X-Refresh": "1", ...(element.tag && { "If-None-Match": element.tag }) };
      const signal = AbortSignal.timeout(PATIENCE_MS);
      const response = await fetch(element.dataset.live || location.href, { headers, signal });
      const text = await response.text();
      document.getElementById("offline").hidden = response.status < 500;
      // On a slow network, a later answer may have come first.
      if (!element.isConnected || element.turn !== turn) return;
      if (response.status === 401) return signInAgain();
      if (response.status === 404 && id === "verdict") return showLost(element, text);
      if (response.ok) {
        take(element, new DOMParser().parseFromString(text, "text/html"));
        element.tag = response.headers.get("ETag");
        document.dispatchEvent(new Event("refreshed"));
      }
    } catch {
      document.getElementById("offline").hidden = false;
    }
  }
  follow(id, 1.3 * (element.wait || 100));
}

function take(element, page) {
  const newer = page.getElementById(element.id);
  if (element.id === "status") return takeStatus(element, newer);
  if (!element.dataset.live) morphChildren(document.getElementById("hero"), page.getElementById("hero"));
  if (element.id !== "live") return morph(element, newer);
  const [table, newTable] = [element, newer].map((each) => each.querySelector("table.board"));
  const headings = (each) => each?.tHead.textContent;
  if (!table && !newTable) return morphChildren(element, newer);
  if (headings(table) !== headings(newTable)) return location.reload();
  table.takeRows(newTable);
  for (const part of AROUND_THE_BOARD) {
    element.querySelector(part)?.replaceWith(newer.querySelector(part) ?? "");
  }
}

function takeStatus(status, newer) {
  const differs = (key) => status.dataset[key] !== newer.dataset[key];
  const [isNewStage, isRevised] = ["stage", "revision"].map(differs);
  morph(status, newer);
  if (isNewStage || isRevised) refreshAll();
  if (isRevised) catchUpWithEdit();
}

// Follows an attempt or a check, from its own page's address, until its verdict is settled.
function showVerdict(address) {
  const verdict = document.getElementById("verdict");
  Object.assign(verdict.dataset, { live: address, every: 100 });
  verdict.tag = verdict.wait = undefined;
  return refresh("verdict");
}

// A check does not outlast a restart, and an edit may remove an attempt.
function showLost(verdict, answer) {
  const problem = Object.assign(document.createElement("p"), { className: "problem" });
  problem.textContent = JSON.parse(answer).error;
  verdict.replaceChildren(problem);
  delete verdict.dataset.live;
  delete verdict.dataset.address;
}

// An edit of the contest may overturn a verdict, or change the event that is being read.
async function catchUpWithEdit() {
  const { live, address } = document.getElementById("verdict")?.dataset ?? {};
  if (address && !live) showVerdict(address);
  if (!document.getElementById("enter")) return;
  const response = await fetch(location.href, { headers: { "X-Refresh": "1" } }).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of EDITED_PARTS) {
    const [shown, newer] = [document, page].map((each) => each.querySelector(part));
    if (shown && newer && shown.textContent.trim() !== newer.textContent.trim()) {
      shown.replaceChildren(...newer.childNodes);
      if (part === ".prose" || part === "#examples") document.getElementById("edited").hidden = false;
    }
  }
  const [shown, newer] = [document, page].map((each) => each.getElementById("references"));
  if (!newer) shown?.remove();
  else if (!shown) document.querySelector(".stack").append(newer);
  document.dispatchEvent(new Event("refreshed"));
}

function refreshAll() {
  for (const each of document.querySelectorAll("[data-live]:not(#status)")) refresh(each.id);
}

// Several parts may be refused at once, and each new start would cut the last one short.
function signInAgain() {
  if (document.isLeaving) return;
  document.isLeaving = true;
  window.addEventListener("pageshow", () => (document.isLeaving = false), { once: true });
  location.assign(`/sign-in?next=${encodeURIComponent(location.pathname + location.search)}`);
}
