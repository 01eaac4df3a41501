// The form that sends code. A draft is kept in this browser until its author signs out.

const DRAFTS = "grade draft";

function keepDraft(form) {
  const { source, language } = form.elements;
  const owner = `${DRAFTS} ${document.documentElement.dataset.account}`;
  const key = `${owner} ${form.dataset.draft}`;
  const say = (text) => (document.getElementById("draft").textContent = text);
  try {
    const draft = JSON.parse(localStorage.getItem(key));
    source.value = draft?.source ?? source.value;
    language.value = draft?.language ?? localStorage.getItem(owner) ?? "";
    form.receipt = draft?.receipt;
  } catch {
    say("This browser keeps no draft.");
  }
  return function save() {
    try {
      const draft = { source: source.value, language: language.value, receipt: form.receipt };
      localStorage.setItem(key, JSON.stringify(draft));
      localStorage.setItem(owner, language.value);
      say(source.value ? "The draft is kept in this browser." : "");
    } catch {
      say("This browser keeps no draft.");
    }
  };
}

function forgetDrafts() {
  const owner = `${DRAFTS} ${document.documentElement.dataset.account}`;
  for (const key of Object.keys(localStorage)) {
    if (key === owner || key.startsWith(`${owner} `)) localStorage.removeItem(key);
  }
}

function takeCode(form) {
  const { source, language, file } = form.elements;
  const problem = document.getElementById("problem");
  const save = keepDraft(form);

  // Only one of the two is sent, so that there is no doubt which.
  function useFile(chosen) {
    if (!chosen) file.value = "";
    language.required = !chosen;
    source.classList.toggle("quiet", chosen);
  }

  // A browser will not read a file that was saved again after it was chosen.
  async function faultOf(chosen) {
    if (chosen.size > Number(file.dataset.largest)) return file.dataset.tooLarge;
    const stale = `${chosen.name} has changed since you chose it. Choose it again.`;
    return chosen.arrayBuffer().then(() => "", () => stale);
  }

  async function send(button) {
    const fault = file.files.length > 0 && (await faultOf(file.files[0]));
    if (fault) {
      useFile(false);
      return complain(fault);
    }
    const body = new FormData(form);
    body.set(button.name, button.value); // a form leaves out a button that is disabled
    // The server knows this again if our request arrived and its answer did not.
    form.receipt ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
    body.set("receipt", form.receipt);
    save();
    const headers = { Accept: "application/json" };
    const response = await fetch(form.getAttribute("action"), { method: "POST", body, headers });
    if (response.status === 401) return signInAgain();
    const answer = await response.json().catch(() => ({}));
    if (!response.ok) return complain(answer.error ?? `The server answered ${response.status}.`);
    if (button.value === "submit") form.receipt = undefined;
    save();
    await showVerdict(answer.page);
    document.getElementById("verdict").scrollIntoView({ block: "nearest" });
  }

  function complain(text) {
    problem.textContent = text;
    problem.hidden = false;
  }

  form.addEventListener("input", (event) => {
    useFile(event.target === file && file.files.length > 0);
    form.receipt = undefined;
    save();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const buttons = form.querySelectorAll("button");
    problem.hidden = true;
    const sending = send(event.submitter);
    for (const each of buttons) each.disabled = true;
    await sending.catch(() => {
      complain("The server did not answer. Your code is still here, and it is safe to try again.");
    });
    for (const each of buttons) each.disabled = false;
  });
}
