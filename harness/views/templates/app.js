"use strict";

function makeSortable(table) {
  const body = table.tBodies[0];
  const collator = new Intl.Collator(undefined, { numeric: true });
  for (const heading of table.tHead.rows[0].cells) {
    heading.querySelector("button").addEventListener("click", () => {
      const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      const isNumber = heading.classList.contains("number");
      const keyed = [...body.rows].map((row) => [row.cells[heading.cellIndex].textContent, row]);
      const compare = isNumber ? (a, b) => Number(a || -1) - Number(b || -1) : collator.compare;
      keyed.sort(([a], [b]) => sign * compare(a, b));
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
}

// Scrolls a code pane, and not the whole page.
function reveal(id) {
  const line = document.getElementById(id);
  const pane = line?.closest(".pane");
  if (!pane || pane.scrollHeight <= pane.clientHeight) return line?.scrollIntoView();
  pane.scrollTop += line.getBoundingClientRect().top - pane.getBoundingClientRect().top - 120;
}

const students = document.getElementById("students");
if (students) {
  makeSortable(students);
  makeSearchable(document.getElementById("search"), students, document.getElementById("shown"));
}

const focusedLine = document.querySelector("[data-reveal-first]");
if (focusedLine) focusedLine.dataset.revealFirst.split(" ").forEach(reveal);

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-reveal]");
  if (!link) return;
  event.preventDefault();
  link.dataset.reveal.split(" ").forEach(reveal);
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.target.matches("input:not([type=checkbox])")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input:not([type=checkbox])")) {
    control.focus();
    control.select();
  } else {
    control.click();
  }
});
