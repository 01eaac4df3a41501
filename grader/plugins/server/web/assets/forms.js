// Sends a message without leaving the page, so that a refusal costs nothing that was typed.

const UPLOAD_MS = 65_000; // the server gives a request 60 s
const DOUBLE_TAP_MS = 500;
const [MOUSE_PX, FINGER_PX] = [4, 30]; // that the two taps may lie apart

// Gives the server's answer, or else says in the form why there is none, and gives its status.
async function post(form, body) {
  const problem = form.querySelector(".problem");
  const complain = (text) => Object.assign(problem, { textContent: text, hidden: false });
  problem.hidden = true;
  try {
    const headers = { Accept: "application/json" };
    const signal = AbortSignal.timeout(UPLOAD_MS);
    const response = await fetch(form.getAttribute("action"), { method: "POST", body, headers, signal });
    const answer = await response.json().catch(() => ({}));
    if (response.status === 401) signInAgain();
    else if (response.ok) return answer;
    else complain(answer.error ?? `The server answered ${response.status}.`);
    return { status: response.status };
  } catch {
    complain("The server did not answer. What you typed is still here, and it is safe to try again.");
    return {};
  }
}

// A form that is on its way takes no second press. The buttons keep the focus, as disabled ones would not.
async function whileSending(form, send) {
  if (form.isSending) return;
  form.isSending = true;
  form.setAttribute("aria-busy", "true");
  try {
    await send();
  } finally {
    form.isSending = false;
    form.removeAttribute("aria-busy");
  }
}

const draftName = (form) => form.dataset.message ?? form.dataset.kept;

function keepForms() {
  for (const form of document.querySelectorAll("[data-message], [data-kept]")) {
    if (form.isKept) continue;
    form.isKept = true;
    fillIn(form, kept(draftName(form)) ?? {});
    whenKeptElsewhere(draftName(form), (draft) => (draft ? fillIn(form, draft) : form.reset()));
    form.addEventListener("input", () => {
      // An answer replaces only the one that its writer had before them when they began.
      form.begunAt ??= kept(draftName(form))?.revision ?? form.elements.revision?.value;
      keep(draftName(form), { ...typedIn(form), revision: form.begunAt });
    });
    if (form.dataset.message) form.addEventListener("submit", sendMessage);
  }
}

function sendMessage(event) {
  event.preventDefault();
  const { target: form, submitter } = event;
  if (!isConfirmed(event)) return;
  whileSending(form, async () => {
    const body = new FormData(form, submitter);
    const revision = form.begunAt ?? kept(draftName(form))?.revision;
    if (revision) body.set("revision", revision);
    const answer = await post(form, body);
    const hasClashed = answer.status === 409;
    if (!answer.page && !hasClashed) return;
    form.begunAt = undefined;
    keep(draftName(form), hasClashed && typedIn(form));
    if (!hasClashed) {
      form.reset();
      form.closest("details")?.removeAttribute("open");
      if (answer.page !== location.pathname) return location.assign(answer.page);
    }
    if (hasClashed) await refresh("messages"); // which brings the revision that is now to be replaced
    else ["messages", "status"].forEach(refresh);
  });
}

function isConfirmed({ target: form, submitter }) {
  const warning = submitter?.dataset.confirm ?? form.dataset.confirm;
  return !warning || confirm(warning);
}

// The first tap may bring another button under the finger, on this page or on the next.
function ignoreSecondTaps() {
  let button;
  document.addEventListener("input", () => sessionStorage.removeItem("tap"));
  document.addEventListener("click", (event) => {
    const pressed = event.target.closest("form button, a.primary");
    if (!pressed || event.detail === 0) return; // which is the keyboard
    const [x, y, time] = JSON.parse(sessionStorage.getItem("tap")) ?? [];
    const apart = Math.hypot(event.clientX - x, event.clientY - y);
    const isNear = apart < (event.pointerType === "mouse" ? MOUSE_PX : FINGER_PX);
    const isSecond = isNear && Date.now() - time < DOUBLE_TAP_MS && pressed !== button;
    // A form that only asks for a page does no harm, but a link may lead away from a new code.
    if (isSecond && !pressed.matches("form:not([method]) button")) return event.preventDefault();
    button = pressed;
    sessionStorage.setItem("tap", JSON.stringify([event.clientX, event.clientY, Date.now()]));
  });
}

// For the forms that the browser sends by itself
function onSubmit(event) {
  if (event.defaultPrevented) return;
  if (!isConfirmed(event)) return event.preventDefault();
  if (event.target.id === "sign-out") forgetAll();
}
