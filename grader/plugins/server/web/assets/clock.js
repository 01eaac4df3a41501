// Counts down by the server's clock, and gives each time in the reader's own zone as a tooltip.

function startClock() {
  const ahead = Number(document.documentElement.dataset.now) * 1000 - Date.now();
  let awaited;
  function tick() {
    for (const time of document.querySelectorAll("time[data-countdown]")) {
      const left = Math.ceil((Date.parse(time.dateTime) - Date.now() - ahead) / 1000);
      time.textContent = left > 0 ? `in ${spelt(left)}` : "now";
      // The status line says when a new stage has begun, and is asked at once.
      if (left <= 0 && awaited !== time.dateTime && time.closest("#status")) {
        awaited = time.dateTime;
        refresh("status");
      }
    }
    document.dispatchEvent(new Event("ticked"));
  }
  setInterval(tick, 250);
  document.addEventListener("refreshed", tick);
  tick();
}

function spelt(seconds) {
  const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  const days = Math.floor(seconds / 86400);
  const clock = `${Math.floor(seconds / 3600) % 24}:${two(seconds / 60)}:${two(seconds)}`;
  return days ? `${days} ${days === 1 ? "day" : "days"}, ${clock}` : clock;
}

function explainTimes() {
  const style = { dateStyle: "medium", timeStyle: "long" };
  document.addEventListener("mouseover", ({ target }) => {
    if (target.dateTime) target.title = new Date(target.dateTime).toLocaleString(undefined, style);
  });
}
