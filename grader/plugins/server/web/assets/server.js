// Sets a served page going. Without the script, its forms work, and a reload brings the news.

function applyStyles() {
  for (const each of document.querySelectorAll("[data-style]")) each.style = each.dataset.style;
}

document.addEventListener("DOMContentLoaded", () => {
  for (const redraw of [applyStyles, keepForms]) {
    document.addEventListener("refreshed", redraw);
    redraw();
  }
  followNews();
  startClock();
  explainTimes();
  ignoreSecondTaps();
  for (const each of document.querySelectorAll("[data-live]")) follow(each.id);
  document.addEventListener("visibilitychange", refreshAll);
  const form = document.getElementById("enter");
  if (form) takeCode(form);
  document.addEventListener("submit", onSubmit);
  document.querySelector("button.back")?.addEventListener("click", () => history.back());
  // So that the button which rejudges the list is never for another than the filters say
  document.getElementById("filters")?.addEventListener("change", (event) => event.target.form.submit());
});
