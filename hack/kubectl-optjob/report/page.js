"use strict";
const headings = [...document.querySelectorAll("th")];
const rows = [...document.querySelectorAll("tbody tr")];
const tip = document.getElementById("tip");

// Numbers come before text, and empty cells last, in both directions.
function sortKey(cell) {
  const text = cell.textContent;
  const number = Number(cell.dataset.number ?? text);
  return { text, number, group: text.trim() === "" ? 2 : Number.isFinite(number) ? 0 : 1 };
}

const collator = new Intl.Collator(undefined, { numeric: true });
headings.forEach((heading, column) => heading.addEventListener("click", () => {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const keyed = rows.map((row) => ({ row, ...sortKey(row.cells[column]) }));
  keyed.sort((a, b) => a.group - b.group || sign * (a.group === 0 ? a.number - b.number : collator.compare(a.text, b.text)));
  document.querySelector("tbody").replaceChildren(...keyed.map(({ row }) => row));
}));

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

// Pointing at a trial lights it up everywhere. Its key is its place among the rows as they were written.
document.addEventListener("pointerover", (event) => {
  const key = event.target.closest("[data-trial]")?.dataset.trial;
  for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
  tip.hidden = key === undefined || !event.target.closest("svg");
  if (key === undefined) return;
  for (const mark of document.querySelectorAll(`[data-trial="${key}"]`)) mark.classList.add("lit");
  if (tip.hidden) return;

  const cells = [...rows[key].cells].filter((cell) => cell.textContent !== "");
  const lines = cells.slice(0, 20).map((cell) => [headings[cell.cellIndex].textContent, cell.textContent]);
  if (cells.length > lines.length) lines.push(["", `and ${cells.length - lines.length} more`]);
  tip.replaceChildren(...lines.flatMap(([name, value]) => [element("dt", name), element("dd", value)]));
  const beside = (at, size, room) => `${Math.max(0, at + 14 + size < room ? at + 14 : at - 14 - size)}px`;
  tip.style.left = beside(event.clientX, tip.offsetWidth, document.documentElement.clientWidth);
  tip.style.top = beside(event.clientY, tip.offsetHeight, document.documentElement.clientHeight);
});
