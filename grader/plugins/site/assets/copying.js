// The button that copies a case's data.

document.addEventListener("click", async (event) => {
  const button = event.target.closest("button.copy");
  if (!button) return;
  const data = button.closest("figure").querySelector("pre");
  // A page that came over plain HTTP has no clipboard object, but may still copy what is selected.
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(`${data.textContent}\n`);
  } else {
    getSelection().selectAllChildren(data);
    document.execCommand("copy");
  }
  button.classList.add("done");
  setTimeout(() => button.classList.remove("done"), 1500);
});
