// Numbers the lines of the box for code, and lets Tab indent there.

const INDENT = "    ";

// Returns a function that numbers the lines again, for when the script has changed them.
function makeEditor(box) {
  const numbers = box.previousElementSibling;
  // Whoever is only tabbing through the page goes on, and so does whoever has pressed Esc.
  let takesTab = false;

  function number() {
    const count = box.value.split("\n").length;
    if (count !== numbers.count) {
      numbers.textContent = Array.from({ length: count }, (_, line) => line + 1).join("\n");
      numbers.count = count;
    }
    numbers.scrollTop = box.scrollTop;
  }

  // Unlike setting the value, this can be undone.
  function type(text) {
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  function indent(outwards) {
    const { selectionStart: start, selectionEnd: end, value } = box;
    const unit = /^\t/m.test(value) ? "\t" : INDENT; // Python refuses a mixture
    if (!outwards && !value.slice(start, end).includes("\n")) return type(unit);
    const first = start === 0 ? 0 : value.lastIndexOf("\n", start - 1) + 1;
    const after = value.indexOf("\n", Math.max(start, end - 1));
    const lines = value.slice(first, after < 0 ? undefined : after);
    const moved = outwards ? lines.replace(/^(\t| {1,4})/gm, "") : lines.replace(/^(?=.)/gm, unit);
    if (moved === lines) return;
    box.setSelectionRange(first, first + lines.length);
    type(moved);
    const caret = Math.max(first, start + moved.length - lines.length);
    box.setSelectionRange(...(start === end ? [caret, caret] : [first, first + moved.length]));
  }

  box.addEventListener("keydown", (event) => {
    if (["Shift", "Control", "Alt", "Meta"].includes(event.key)) return;
    if (event.key !== "Tab") takesTab = event.key !== "Escape";
    else if (takesTab && !(event.ctrlKey || event.altKey || event.metaKey)) {
      event.preventDefault();
      indent(event.shiftKey);
    }
  });
  box.addEventListener("pointerdown", () => (takesTab = true));
  box.addEventListener("blur", () => (takesTab = false));
  box.addEventListener("input", () => {
    takesTab = true;
    number();
  });
  box.addEventListener("scroll", () => (numbers.scrollTop = box.scrollTop));
  return number;
}
