// Tells of verdicts that have not been in view yet, and puts the bar's news into the tab's title.

function followNews() {
  const title = document.title;
  const [bar, status] = ["bar", "status"].map((id) => document.getElementById(id));
  const marks = () => JSON.parse(status.dataset.marks);
  // In a browser that is new to them, what was judged before is no news.
  let seen = new Set(kept("seen") ?? marks().map(([key]) => key));
  const isContestant = "row" in document.documentElement.dataset;
  let shownFor;

  function isInView(element) {
    const { top, bottom, height } = element.getBoundingClientRect();
    return height > 0 && top >= bar.offsetHeight && bottom <= innerHeight;
  }

  function noteSeen() {
    const shown = document.hidden ? [] : [...document.querySelectorAll("[data-mark]")];
    const fresh = shown.filter((each) => !seen.has(each.dataset.mark) && isInView(each));
    if (fresh.length === 0) return;
    for (const each of fresh) seen.add(each.dataset.mark);
    keep("seen", [...seen]);
  }

  function showVerdicts() {
    const pill = document.getElementById("new-verdict");
    const unseen = marks().filter(([key]) => !seen.has(key));
    pill.hidden = unseen.length === 0;
    if (pill.hidden) return;
    const [, attempt, text] = unseen[0];
    pill.href = unseen.length > 1 ? "/attempts" : `/attempts/${attempt}`;
    pill.textContent = pill.dataset.title = text + (unseen.length > 1 ? `, and ${unseen.length - 1} more` : "");
  }

  function showTitle() {
    const news = [...status.querySelectorAll("[data-title]:not([hidden])")].map((each) => each.dataset.title);
    // With no seconds, since a screen reader may read each new title out.
    const clock = document.getElementById("clock")?.textContent.replace(/(\d:\d\d):\d\d$/, "$1");
    const whole = [...news.map((each) => `● ${each}`), clock, title].filter(Boolean).join(" · ");
    if (whole !== document.title) document.title = whole;
  }

  function update() {
    if (isContestant) noteSeen();
    const state = `${seen.size} ${status.dataset.marks}`;
    if (state !== shownFor) showVerdicts();
    shownFor = state;
    showTitle();
  }

  if (isContestant) keep("seen", [...seen]);
  whenKeptElsewhere("seen", (keys) => (seen = new Set([...seen, ...(keys ?? [])])));
  document.addEventListener("ticked", update);
  new ResizeObserver(() => {
    document.documentElement.style.setProperty("--bar", `${bar.offsetHeight}px`);
  }).observe(bar);
}
