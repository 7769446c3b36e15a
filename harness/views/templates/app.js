"use strict";

const TEXT_FIELD = "textarea, input:not([type=checkbox])";

// The table of students

function makeSortable(table) {
  const body = table.tBodies[0];
  const collator = new Intl.Collator(undefined, { numeric: true });
  for (const heading of table.tHead.rows[0].cells) {
    heading.querySelector("button").addEventListener("click", () => {
      const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      const isNumber = heading.classList.contains("number");
      const keyed = [...body.rows].map((row) => [row.cells[heading.cellIndex].textContent, row]);
      const compare = isNumber ? (a, b) => Number(a || -1) - Number(b || -1) : collator.compare;
      keyed.sort(([a], [b]) => sign * compare(a.trim(), b.trim()));
      for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      body.replaceChildren();
      body.append(...keyed.map(([, row]) => row));
    });
  }
}

function makeSearchable(box, table, counter) {
  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const rows = [...table.tBodies[0].rows].map((row) => [
    fold([...row.cells].map((cell) => cell.textContent).join(" ")),
    row,
  ]);
  box.addEventListener("input", () => {
    const words = fold(box.value).split(/\s+/);
    for (const [text, row] of rows) row.hidden = !words.every((word) => text.includes(word));
    counter.textContent = `${rows.filter(([, row]) => !row.hidden).length} shown`;
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter") table.querySelector("tbody tr:not([hidden]) a")?.click();
  });
}

const students = document.getElementById("students");
if (students) {
  makeSortable(students);
  makeSearchable(document.getElementById("search"), students, document.getElementById("shown"));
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

const matches = [...document.querySelectorAll(".matches a")];

function showMatch(link) {
  for (const other of matches) other.removeAttribute("aria-current");
  link.setAttribute("aria-current", "true");
  reveal(link.dataset.reveal);
}

function stepThroughMatches(step) {
  const place = matches.findIndex((link) => link.hasAttribute("aria-current"));
  const link = matches.at((place + step) % matches.length);
  showMatch(link);
  link.focus();
}

for (const button of document.querySelectorAll("[data-step]")) {
  button.addEventListener("click", () => stepThroughMatches(Number(button.dataset.step)));
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-reveal]");
  if (!link) return;
  event.preventDefault();
  if (matches.includes(link)) return showMatch(link);
  reveal(link.dataset.reveal);
  document.querySelector(".pane").scrollIntoView({ block: "nearest" });
});

if (matches.length) showMatch(matches[0]);
reveal(document.querySelector("[data-reveal-first]")?.dataset.revealFirst ?? "");

// The keyboard. A control names its own key, in aria-keyshortcuts.

function press(key) {
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (control?.matches(`${TEXT_FIELD}, .pane`)) {
    control.focus();
    control.select?.();
  } else {
    control?.click();
  }
  return Boolean(control);
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (key === "Escape") return target.blur();
  const isShortcut =
    key === "Enter"
      ? !event.shiftKey && !target.matches("a, button, summary")
      : !target.matches(TEXT_FIELD);
  if (!isShortcut) return;
  // A key that is held down must not decide the next item too.
  if (event.repeat ? key === "Enter" : press(key)) event.preventDefault();
});

// A second press before the next page arrives would be refused as out of date.
let isSending = false;
document.addEventListener("submit", (event) => {
  if (isSending) event.preventDefault();
  isSending = true;
});
window.addEventListener("pageshow", () => (isSending = false));
