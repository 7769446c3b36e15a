"use strict";

const TEXT_FIELD = "textarea, input:not([type=checkbox], [type=radio])";

// The table of students. Its search and order live in the address, so that Back finds them.

const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", æ: "ae", œ: "oe", ß: "ss", þ: "th" };

function fold(text) {
  const bare = text.toLowerCase().normalize("NFKD").replace(/\p{M}|['’‘ʼ`´]/gu, "");
  return bare.replace(/[^\0-\x7f]/g, (letter) => PLAIN[letter] ?? letter);
}

function setUpStudents(table, box, counter) {
  const state = new URLSearchParams(location.hash.slice(1));
  const collator = new Intl.Collator(undefined, { numeric: true });
  const headings = [...table.tHead.rows[0].cells];
  const flags = new Set(table.dataset.flags.split(" "));
  const rows = [...table.tBodies[0].rows].map((row) => {
    const cells = [...row.cells].map((cell) => cell.textContent.trim());
    return { row, cells, text: fold(cells.join(" ")), flags: cells.at(-1).split(/\s+/) };
  });

  function remember(name, value) {
    state.set(name, value);
    history.replaceState(null, "", `#${state}`);
  }

  function search() {
    const words = fold(box.value).split(/\s+/);
    const fits = (one, word) => (flags.has(word) ? one.flags : one.text).includes(word);
    for (const one of rows) one.row.hidden = !words.every((word) => fits(one, word));
    counter.textContent = box.value && `${rows.filter(({ row }) => !row.hidden).length} shown`;
  }

  function sort(order) {
    const column = Math.abs(order) - 1;
    const byNumber = (a, b) => Number(a || -1) - Number(b || -1);
    const compare = headings[column].matches(".number") ? byNumber : collator.compare;
    rows.sort((a, b) => Math.sign(order) * compare(a.cells[column], b.cells[column]));
    for (const heading of headings) heading.removeAttribute("aria-sort");
    headings[column].setAttribute("aria-sort", order > 0 ? "ascending" : "descending");
    table.tBodies[0].replaceChildren(...rows.map(({ row }) => row));
  }

  headings.forEach((heading, column) => {
    heading.querySelector("button").addEventListener("click", () => {
      const order = (heading.getAttribute("aria-sort") === "ascending" ? -1 : 1) * (column + 1);
      remember("sort", order);
      sort(order);
    });
  });
  box.addEventListener("input", () => {
    remember("search", box.value);
    search();
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter") table.querySelector("tbody tr:not([hidden]) a")?.click();
  });
  box.value = state.get("search") ?? "";
  search();
  if (headings[Math.abs(state.get("sort")) - 1]) sort(Number(state.get("sort")));
}

const students = document.getElementById("students");
if (students) {
  setUpStudents(students, document.getElementById("search"), document.getElementById("shown"));
}

// Code panes

// Scrolls each line's pane, and not the whole page.
function reveal(ids) {
  for (const line of ids.split(" ").map((id) => document.getElementById(id))) {
    const pane = line?.closest(".pane");
    if (!pane) continue;
    pane.scrollTop += line.getBoundingClientRect().top - pane.getBoundingClientRect().top - 90;
  }
}

const matches = [...document.querySelectorAll(".match")];
let shownMatch = 0;

for (const button of document.querySelectorAll("[data-step]")) {
  button.addEventListener("click", () => {
    shownMatch = (shownMatch + Number(button.dataset.step) + matches.length) % matches.length;
    matches[shownMatch].focus({ preventScroll: true });
    matches[shownMatch].scrollIntoView();
  });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-reveal]");
  if (!link) return;
  event.preventDefault();
  reveal(link.dataset.reveal);
  document.querySelector(".pane").scrollIntoView({ block: "nearest" });
});

reveal(document.querySelector("[data-reveal-first]")?.dataset.revealFirst ?? "");

// The keyboard. A control names its own key, in aria-keyshortcuts.

function press(key) {
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (control?.matches(`${TEXT_FIELD}, .pane`)) {
    control.focus();
    control.select?.();
  } else {
    if (control?.matches("input")) control.focus();
    control?.click();
  }
  return Boolean(control);
}

// What is typed while a page loads arrives in pieces, and a piece can mean something else. So
// after any such key, all are ignored until the typist pauses.
const PAUSE_MS = 600;
let sendingKey = "";

const sinceTypedAhead = () => Date.now() - Number(sessionStorage.getItem("typed ahead") ?? -Infinity);

function isTypedAhead(key) {
  const isAhead = (isSending && key !== sendingKey) || sinceTypedAhead() < PAUSE_MS;
  if (isAhead) sessionStorage.setItem("typed ahead", Date.now());
  if (!isSending) sendingKey = key;
  return isAhead;
}

function say(text) {
  const note = document.getElementById("too-soon");
  if (note) note.textContent = text;
}

const TYPED_AHEAD = "Keys typed before this page had loaded were ignored. Carry on from here.";
if (sinceTypedAhead() < 10 * PAUSE_MS) say(TYPED_AHEAD);

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!event.ctrlKey && !event.metaKey && isTypedAhead(key)) return event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (key === "Escape") return target.blur();
  // A number has no letters, so there a letter can only be meant as a shortcut.
  const isLetterInNumber = target.matches("[inputmode]") && /^[a-z]$/.test(key);
  if (isLetterInNumber && !"acdgmn".includes(key)) return event.preventDefault();
  const isShortcut =
    key === "Enter"
      ? !event.shiftKey && !target.matches("a, button, summary")
      : isLetterInNumber || !target.matches(TEXT_FIELD);
  if (!isShortcut) return;
  // A key that is held down must not decide the next item too.
  if ((event.repeat ? key === "Enter" : press(key)) || isLetterInNumber) event.preventDefault();
});

// The second half of a double press lands on this page or the next. Neither may act on it.
const DOUBLE_PRESS_MS = 500;
let isSending = false;
let hasTyped = false;
document.addEventListener("input", ({ target }) => {
  hasTyped = true;
  if (target.name === "score") target.form.retyped.value = "yes";
});
document.addEventListener("submit", (event) => {
  const [action, time] = JSON.parse(sessionStorage.getItem("sent") ?? "[]");
  const isEcho = action === event.target.getAttribute("action") && Date.now() - time < DOUBLE_PRESS_MS;
  if (isSending || (isEcho && !hasTyped)) {
    if (!isSending) say("That looked like a double press, and was ignored.");
    return event.preventDefault();
  }
  isSending = true;
  sessionStorage.removeItem("typed ahead");
  sessionStorage.setItem("sent", JSON.stringify([event.target.getAttribute("action"), Date.now()]));
});
window.addEventListener("pageshow", () => (isSending = false));
