
// The desk is one page, which is never unloaded. Keys, moves and saves go through one queue, in
// the order that they were made. Nothing here looks at a clock, so hurry changes nothing.

const waiting = []; // Each is a stroke, some text, or something to do.
let isBusy = false;
let refusal = null; // While there is one, keys are set aside: they were meant for what came next.
let lastKey = "";
let hasJustMoved = false; // The last key saved, or led to another page.
let isUntouchedSinceSave = false; // A save, undo or redo led here, and nothing is typed or ticked.
let shownUrl = location.href;
const drafts = new Map(); // By name: forms that were typed in, and left without a save.

const notice = Object.assign(document.createElement("div"), { id: "notice", role: "alert" });
// It has the focus during a wait, and takes what comes without a key: pastes, accents and the like.
const catcher = Object.assign(document.createElement("textarea"), { id: "catcher", tabIndex: -1 });
catcher.ariaLabel = "Typing that waits for the desk";
document.body.append(notice, catcher);
let composed = Promise.resolve();

// The queue

// Whatever is typed until `work` ends has to wait.
function begin(work) {
  if (isBusy) return void waiting.push({ act: () => begin(work) });
  const focused = document.activeElement;
  isBusy = hasJustMoved = true;
  document.body.ariaBusy = "true";
  catcher.focus({ preventScroll: true });
  work()
    .catch(() => refuse("The desk did not answer, so this may not be saved. Is `solgrade review` still running?"))
    .then(() => composed)
    .then(() => {
      catcher.blur();
      if (focused.isConnected) focused.focus({ preventScroll: true });
      isBusy = false;
      while (waiting.length && !isBusy) take(waiting.shift());
      document.body.ariaBusy = String(isBusy);
    });
}

function take({ stroke, text, act }) {
  if (act) {
    if (!refusal) act();
  } else if (stroke) {
    if (!obey(stroke)) replay(stroke);
  } else if (refusal) setAside(text);
  else insert(text);
}

// Returns whether the key was used up.
function obey(stroke) {
  const { key } = stroke;
  const isSecond = key === lastKey;
  lastKey = key;
  if (refusal) {
    if (key === "Escape" && isSecond && !stroke.repeat) carryOn();
    else setAside(isCharacter(stroke) ? key : key === "Enter" ? "\n" : "");
    return true;
  }
  const focused = document.activeElement;
  const isNewLine = stroke.shiftKey && focused.matches("textarea");
  const isToSave = key === "Enter" && !isNewLine && !focused.matches("a, button, summary");
  if (isToSave && (isUntouchedSinceSave || (isSecond && hasJustMoved))) {
    tell("Enter alone saves nothing just now. Type or choose something first, or click Save.");
    return true;
  }
  hasJustMoved = false;
  // Ctrl-Enter sends a comment in many programs. Ignored, it would leave the next item's keys here.
  if (isToSave) return shortcut({ key, repeat: stroke.repeat });
  const reversal = reversalOf(stroke);
  if (!reversal) return shortcut(stroke);
  if (focused.matches(TEXT_FIELD)) return false;
  if (stroke.repeat || (reversal === "undo" && takeBackATick())) return true;
  if (!press(reversal === "undo" ? "Control+Z" : "Control+Y")) tell(`There is nothing to ${reversal}.`);
  return true;
}

window.addEventListener(
  "keydown",
  (event) => {
    event.stopPropagation(); // The report's own listener knows nothing of the queue.
    if (event.isComposing || !canReplay(event)) return;
    const { key, shiftKey, ctrlKey, metaKey, altKey, repeat } = event;
    const stroke = { key, shiftKey, ctrlKey, metaKey, altKey, repeat };
    if (isBusy) waiting.push({ stroke });
    else if (!obey(stroke)) return;
    event.preventDefault();
  },
  true,
);

function takeCaught() {
  if (catcher.value) waiting.push({ text: catcher.value });
  catcher.value = "";
}

catcher.addEventListener("input", (event) => event.isComposing || takeCaught());
catcher.addEventListener("compositionstart", () => {
  composed = new Promise((done) => catcher.addEventListener("compositionend", done, { once: true }));
});
catcher.addEventListener("compositionend", takeCaught);

document.addEventListener("beforeinput", (event) => {
  if (!refusal || event.target === catcher) return;
  event.preventDefault();
  setAside(event.data ?? "");
});

// During a wait, the pointer is aimed at a page that is about to go. Its links still lead where
// they did, and its text fields stand for the next page's.
window.addEventListener(
  "mousedown",
  (event) => {
    if (!isBusy) return void (event.target.closest("#notice") || carryOn());
    event.preventDefault();
    const control = controlAt(event.target);
    const name = control?.matches(TEXT_FIELD) && control.name;
    if (name) waiting.push({ act: () => document.getElementsByName(name)[0]?.focus() });
  },
  true,
);

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (event.isTrusted) lastKey = "";
  if (link && isPlain && !event.defaultPrevented && isOfTheDesk(link)) {
    event.preventDefault();
    const url = link.href;
    begin(() => visit(url));
  } else if (event.target.closest("form") && event.isTrusted) {
    // The second half of a double click would land on the next item.
    if (isBusy || (event.detail > 1 && event.target.closest("button"))) event.preventDefault();
    if (isBusy && event.detail <= 1) refuseClick(controlAt(event.target));
  }
});

// No one can tell which item it was meant for, nor whether the keys after it are right without it.
function refuseClick(control) {
  if (!control || control.matches(TEXT_FIELD)) return;
  const what = control.matches("button") ? control.firstChild.textContent.trim() : "a choice";
  const reason = `You clicked ${what} while the desk was still busy, so that click was not applied.`;
  waiting.push({ act: () => refuse(reason) });
}

const controlAt = (target) => target.closest("label")?.control ?? target.closest("button, input, select, textarea");

const isOfTheDesk = (link) =>
  link.origin === location.origin &&
  !link.pathname.includes("/feedback/") &&
  !link.getAttribute("href").startsWith("#");

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const body = new URLSearchParams(new FormData(form, event.submitter));
  // A field is called "action", and hides the form's own.
  const url = new URL(form.getAttribute("action"), shownUrl);
  begin(() => save(form, url, body));
});

window.addEventListener("popstate", () => {
  const url = location.href;
  if (url.split("#")[0] !== shownUrl.split("#")[0]) begin(() => visit(url, false));
});

window.addEventListener("beforeunload", (event) => {
  keepDraft();
  if (isBusy || drafts.size) event.preventDefault();
});

// Pages

async function ask(url, options) {
  const reply = await fetch(url, options);
  const text = await reply.text();
  const page = new DOMParser().parseFromString(text, "text/html");
  const reason = page.getElementById("reason")?.textContent ?? page.body.textContent.trim();
  return { page, url: reply.url + new URL(url).hash, status: reply.status, reason: reply.ok ? "" : reason };
}

async function visit(url, isNew = true) {
  const reply = await ask(url);
  if (reply.reason) return refuse(reply.reason);
  keepDraft();
  show(reply, isNew);
}

async function save(form, url, body) {
  const reply = await ask(url, { method: "POST", body });
  if (reply.status === 409) await visit(shownUrl, false); // To show what stands, under the typing.
  if (reply.reason) return refuse(`${form.dataset.ifRefused ?? "Not saved."} ${reply.reason}`);
  if (form.dataset.draft) drafts.delete(form.dataset.draft);
  else keepDraft();
  show(reply, true, true);
}

function show({ page, url }, isNew, isAfterSave = false) {
  refusal = null; // Back, or a link in the notice, has left the page that it was about.
  isUntouchedSinceSave = isAfterSave;
  if (isNew && url !== location.href) history.pushState(null, "", url);
  else if (url !== location.href) history.replaceState(null, "", url);
  shownUrl = url;
  document.title = page.title;
  for (const part of ["header", "main"]) document.querySelector(part).replaceWith(page.querySelector(part));
  scrollTo(0, 0);
  setUpPage();
  tell(restoreDraft() ? "What you typed here is back, and is not saved yet." : "");
}

// Drafts

const isTick = (field) => field.matches("[type=checkbox], [type=radio]");
const nameOf = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);
const fieldsOf = (form) => [...form.querySelectorAll("[name]:not([type=hidden])")];

function isChanged(field) {
  if (field.matches("select")) return field.selectedIndex > 0;
  if (field.name === "score" && field.value && field.form.retyped.value) return true;
  return isTick(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

function keepDraft() {
  const form = document.querySelector("[data-draft]");
  if (!form) return;
  const changed = fieldsOf(form).filter(isChanged);
  const values = new Map(changed.map((field) => [nameOf(field), isTick(field) ? field.checked : field.value]));
  if (values.size) drafts.set(form.dataset.draft, { url: shownUrl, values });
  else drafts.delete(form.dataset.draft);
}

function restoreDraft() {
  const form = document.querySelector("[data-draft]");
  const draft = drafts.get(form?.dataset.draft);
  if (!draft) return false;
  drafts.delete(form.dataset.draft);
  for (const field of fieldsOf(form).filter((field) => draft.values.has(nameOf(field)))) {
    field[isTick(field) ? "checked" : "value"] = draft.values.get(nameOf(field));
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return true;
}

// The notice

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function tell(...said) {
  const lines = said.filter(Boolean).map((text) => element("p", { className: "banner" }, text));
  if (refusal) lines[0].classList.add("refused");
  if (drafts.size) {
    const links = [...drafts].flatMap(([name, { url }]) => [element("a", { href: url }, name), "; "]);
    const forget = element("button", { className: "link", onclick: () => (drafts.clear(), carryOn(), tell()) }, "forget that");
    lines.push(element("p", { className: "banner" }, "Typed, and not saved: ", ...links, forget));
  }
  notice.replaceChildren(...lines);
}

function refuse(reason) {
  refusal = { reason, typed: "" };
  lastKey = "";
  setAside("");
}

function setAside(text) {
  refusal.typed += text;
  tell(`${refusal.reason}\nPress Esc twice, or click the page, to carry on.`, typedSince());
}

const typedSince = () => refusal.typed.trim() && `Typed since, and not applied: ${refusal.typed}`;

function carryOn() {
  if (!refusal) return;
  const said = [refusal.reason, typedSince()];
  refusal = null;
  tell(...said);
  if (document.activeElement.matches(TEXT_FIELD)) document.activeElement.blur();
}

// The form

// An unsaved tick is later than any save, so Ctrl-Z is meant for it. Returns whether there was one.
function takeBackATick() {
  const form = document.querySelector("[data-draft]");
  const changed = form ? fieldsOf(form).filter((field) => isTick(field) && isChanged(field)) : [];
  const tick = changed.includes(document.activeElement) ? document.activeElement : changed.at(-1);
  if (!tick) return false;
  const linked = tick.type === "radio" ? changed.filter((field) => field.name === tick.name) : [tick];
  for (const field of linked) field.checked = field.defaultChecked;
  tell("A tick that was not saved is taken back. No decision was undone.");
  return true;
}

document.addEventListener("input", ({ target }) => {
  if (target !== catcher) isUntouchedSinceSave = false;
  if (target.name === "score") target.form.retyped.value = "yes";
  if (target.name === "action" && target.checked) {
    for (const other of document.getElementsByName("action")) other.checked = other === target;
  }
  if (target.dataset.finds) find(target);
});

function find(box) {
  const words = fold(box.value).split(/\s+/);
  const rows = [...document.querySelectorAll(box.dataset.finds)];
  for (const row of rows) row.hidden = !words.every((word) => fold(row.dataset.words).includes(word));
  return rows.find((row) => !row.hidden);
}

document.addEventListener("choose", ({ target: box }) => {
  if (!box.dataset.finds || !box.value.trim()) return;
  const field = find(box)?.querySelector("input, select");
  if (!field) return refuse(`No reusable comment has the words "${box.value}".`);
  box.value = "";
  find(box);
  field.focus();
  if (isTick(field)) field.click();
});
