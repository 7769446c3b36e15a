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
    history.replaceState(history.state, "", `#${state}`);
  }

  function search() {
    const words = fold(box.value).split(/\s+/);
    const fits = (student, word) => (flags.has(word) ? student.flags : student.text).includes(word);
    for (const student of rows) student.row.hidden = !words.every((word) => fits(student, word));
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
  box.addEventListener("choose", () => table.querySelector("tbody tr:not([hidden]) a")?.click());
  box.value = state.get("search") ?? "";
  search();
  if (headings[Math.abs(state.get("sort")) - 1]) sort(Number(state.get("sort")));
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

function setUpMatches(matches) {
  let shown = 0;
  for (const button of document.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => {
      shown = (shown + Number(button.dataset.step) + matches.length) % matches.length;
      matches[shown].focus({ preventScroll: true });
      matches[shown].scrollIntoView();
    });
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-reveal]");
  if (!link) return;
  event.preventDefault();
  reveal(link.dataset.reveal);
  document.querySelector(".pane").scrollIntoView({ block: "nearest" });
});

// The desk calls this again for each page that it shows.
function setUpPage() {
  const [students, search, shown] = ["students", "search", "shown"].map((id) => document.getElementById(id));
  if (students) setUpStudents(students, search, shown);
  setUpMatches([...document.querySelectorAll(".match")]);
  reveal(document.querySelector("[data-reveal-first]")?.dataset.revealFirst ?? "");
}

setUpPage();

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

// Returns whether the key was used up.
function shortcut({ key, shiftKey, ctrlKey, metaKey, altKey, repeat }) {
  const target = document.activeElement;
  if (ctrlKey || metaKey || altKey) return false;
  if (key === "Escape") {
    target.blur();
    return true;
  }
  if (key === "Enter") {
    if (target.matches("a, button, summary") || (shiftKey && target.matches("textarea"))) return false;
    if (target.matches("[type=search]")) target.dispatchEvent(new Event("choose", { bubbles: true }));
    // A key that is held down must not decide the next item too.
    else if (!repeat) press(key);
    return true;
  }
  // A number has no letters, so there a letter can only be meant as a shortcut.
  const isInNumber = target.matches("[inputmode]") && /^[a-z/]$/.test(key);
  if (target.matches(`${TEXT_FIELD}, select`) && !isInNumber) return false;
  if (isInNumber) target.blur();
  return (!repeat && press(key)) || isInNumber;
}

document.addEventListener("keydown", (event) => {
  if (!event.isComposing && shortcut(event)) event.preventDefault();
});
