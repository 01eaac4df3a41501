// Counts down by the server's clock, and shows times in the reader's own zone.

function startClock() {
  const ahead = Number(document.documentElement.dataset.now) * 1000 - Date.now();
  let awaited = false;
  function tick() {
    for (const time of document.querySelectorAll("time[data-countdown]")) {
      const left = Math.ceil((Date.parse(time.dateTime) - Date.now() - ahead) / 1000);
      time.textContent = left > 0 ? `in ${spelt(left)}` : "now";
      // The status line says when a new stage has begun, and is asked at once.
      if (left <= 0 && !awaited && time.closest("#status")) {
        awaited = true;
        refresh("status");
      }
    }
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

function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    const then = new Date(time.dateTime);
    const isToday = then.toDateString() === new Date().toDateString();
    const style = { timeStyle: "medium", ...(isToday ? {} : { dateStyle: "medium" }) };
    time.textContent = then.toLocaleString(undefined, style);
  }
}
