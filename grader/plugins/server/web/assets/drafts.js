// What is typed is kept in this browser until it is sent, or its author signs out. All tabs share it.

const STORE = `grade ${document.documentElement.dataset.account} `;

function kept(name) {
  try {
    return JSON.parse(localStorage.getItem(STORE + name));
  } catch {
    return null;
  }
}

// Returns whether the browser has taken it. With no value, it is forgotten.
function keep(name, value) {
  try {
    if (value) localStorage.setItem(STORE + name, JSON.stringify(value));
    else localStorage.removeItem(STORE + name);
    return true;
  } catch {
    return false;
  }
}

// A page that comes back by the Back button has heard of nothing meanwhile.
function whenKeptElsewhere(name, take) {
  window.addEventListener("storage", (event) => event.key === STORE + name && take(kept(name)));
  window.addEventListener("pageshow", (event) => event.persisted && take(kept(name)));
}

function forgetAll() {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(STORE)) localStorage.removeItem(key);
  }
}

function typedIn(form) {
  const fields = form.querySelectorAll("textarea, select, input:not([type])");
  return Object.fromEntries([...fields].map((each) => [each.name, each.value]));
}

// Whatever is filled in is unfolded too, so that nothing is sent unseen.
function fillIn(form, draft) {
  for (const name of Object.keys(typedIn(form))) {
    const field = form.elements[name];
    if (draft[name] === undefined || field.value === draft[name]) continue;
    field.value = draft[name];
    if (field.value) field.closest("details")?.setAttribute("open", "");
  }
}
