// The site's script: this file, and after it the others of its folder. Without the script, every
// row is shown, in order of rank.
"use strict";

document.documentElement.classList.add("js");
document.addEventListener("DOMContentLoaded", () => {
  const table = document.querySelector("table.board");
  if (table) table.takeRows = enliven(table);
  // Not every browser unfolds the case that a link leads to.
  document.getElementById(location.hash.slice(1))?.closest("details")?.setAttribute("open", "");
});
