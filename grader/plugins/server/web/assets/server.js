// Sets a served page going. Without the script, its forms work, and a reload brings the news.

function applyStyles() {
  for (const each of document.querySelectorAll("[data-style]")) each.style = each.dataset.style;
}

document.addEventListener("DOMContentLoaded", () => {
  for (const redraw of [applyStyles, showLocalTimes]) {
    document.addEventListener("refreshed", redraw);
    redraw();
  }
  startClock();
  for (const each of document.querySelectorAll("[data-live]")) follow(each.id);
  document.addEventListener("visibilitychange", refreshAll);
  const form = document.getElementById("enter");
  if (form) takeCode(form);
  document.getElementById("sign-out")?.addEventListener("submit", forgetDrafts);
  document.addEventListener("submit", (event) => {
    const warning = event.target.dataset.confirm;
    if (warning && !confirm(warning)) event.preventDefault();
  });
});
