// The form that sends code. It shows either the box or a file, and sends the one that it shows.

function takeCode(form) {
  const { source, language, file } = form.elements;
  const part = (id) => document.getElementById(id);
  const number = makeEditor(source);
  const [name, nameAside] = [form.dataset.draft, `${form.dataset.draft} aside`];
  let boxLanguage; // the draft's, while a file has set another
  let isCopy = false; // whether the box has an earlier program, as the server still does
  let listedMark;
  let again; // what sets a deliberate second try apart from the first

  function save() {
    const draft = { ...typedIn(form), language: boxLanguage ?? language.value, isCopy };
    const isKept = keep(name, draft) && keep("language", draft.language);
    const said = source.value ? "The draft is kept in this browser." : "";
    part("draft").textContent = isKept ? said : "This browser keeps no draft.";
  }

  function load(draft) {
    const { language: chosen, ...texts } = draft ?? {};
    fillIn(form, texts);
    isCopy = Boolean(draft?.isCopy);
    if (boxLanguage !== undefined) boxLanguage = chosen ?? boxLanguage;
    else if (chosen !== undefined) language.value = chosen;
    show();
  }

  function show() {
    const [chosen] = file.files;
    const isZip = /\.zip$/i.test(chosen?.name ?? "");
    part("editor").hidden = part("keys-hint").hidden = Boolean(chosen);
    part("chosen").hidden = !chosen;
    part("chosen").querySelector("b").textContent = chosen?.name ?? "";
    part("set-aside").hidden = Boolean(chosen) || !kept(nameAside);
    Object.assign(language, { required: !isZip, disabled: isZip });
    if (language.selectedIndex < 0) language.value = "";
    language.options[0].textContent = isZip ? "As its files are" : "Choose…";
    showToolchain();
    number();
  }

  function showToolchain() {
    const all = [...part("toolchains").children];
    const own = all.find((each) => each.dataset.extension === language.value);
    part("toolchain").hidden = !own;
    if (own && own.textContent !== part("toolchain").textContent) {
      part("toolchain").replaceChildren(own.cloneNode(true));
    }
  }

  function takeFile() {
    const [chosen] = file.files;
    if (!chosen) return dropFile();
    const ending = chosen.name.toLowerCase().replace(/\.txt$/, "").match(/\.[^.]+$/)?.[0];
    const fits = (option) => option.dataset.extensions?.split(" ").includes(ending);
    boxLanguage ??= language.value;
    language.value = [...language.options].find(fits)?.value ?? "";
    show();
  }

  function dropFile() {
    file.value = "";
    language.value = boxLanguage ?? language.value;
    boxLanguage = undefined;
    show();
  }

  // An earlier program is opened in the box, and the draft that was there is set aside.
  function takeGiven() {
    const draft = kept(name);
    if (draft && draft.source !== source.value) setAside(draft);
    isCopy = true;
    fillIn(form, { input: draft?.input });
    const address = new URL(location.href);
    for (const key of ["attempt", "check"]) address.searchParams.delete(key);
    history.replaceState(history.state, "", address);
    save();
    show();
  }

  function setAside(draft) {
    if (draft.source.trim() && !draft.isCopy) keep(nameAside, [...(kept(nameAside) ?? []), draft]);
  }

  function showOtherDraft() {
    const [other, ...rest] = kept(nameAside);
    keep(nameAside, rest.length > 0 && rest);
    setAside({ ...typedIn(form), isCopy });
    load({ ...other, input: undefined });
    save();
  }

  function listVerdict() {
    const mark = part("verdict").querySelector("[data-mark]")?.dataset.mark;
    if (mark && mark !== listedMark && !part("own-attempts").querySelector(`[data-mark="${mark}"]`)) {
      refresh("own-attempts");
    }
    listedMark = mark;
  }

  // A browser will not read a file that was saved again after it was chosen.
  async function faultOf(chosen) {
    if (chosen.size > Number(file.dataset.largest)) return file.dataset.tooLarge;
    const stale = `${chosen.name} has changed since you chose it. Choose it again.`;
    return chosen.arrayBuffer().then(() => "", () => stale);
  }

  async function send(button) {
    const fault = file.files.length > 0 && (await faultOf(file.files[0]));
    if (fault) return Object.assign(part("problem"), { textContent: fault, hidden: false });
    const body = new FormData(form, button);
    if (file.files.length > 0) body.delete("source");
    if (button.value !== "run") body.delete("input");
    if (button.hasAttribute("data-again")) body.set("receipt", again);
    const { page, repeated } = await post(form, body);
    if (!page) return;
    part("repeated").hidden = !repeated;
    if (repeated) again = crypto.getRandomValues(new Uint32Array(2)).join("-");
    if (button.value === "submit") refresh("own-attempts");
    showVerdict(page).then(() => part("verdict").scrollIntoView({ block: "nearest" }));
  }

  if (form.hasAttribute("data-given")) takeGiven();
  else load(kept(name) ?? { language: kept("language") ?? "" });
  if (file.files.length > 0) takeFile(); // Firefox keeps it through a reload
  whenKeptElsewhere(name, load);
  document.addEventListener("refreshed", showToolchain);
  document.addEventListener("refreshed", listVerdict);
  part("chosen").querySelector("button").addEventListener("click", dropFile);
  part("set-aside").querySelector("button").addEventListener("click", showOtherDraft);
  file.addEventListener("change", takeFile);
  form.addEventListener("input", (event) => {
    if (event.target === file) return;
    if (event.target === source) isCopy = false;
    part("repeated").hidden = true;
    showToolchain();
    save();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    whileSending(form, () => send(event.submitter));
  });
}
