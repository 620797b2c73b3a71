"use strict";
const tip = document.getElementById("tip");

// Numbers come before text, and empty cells last, in both directions.
function sortKey(cell) {
  const text = cell.textContent;
  const number = Number(cell.dataset.number ?? text);
  return { text, number, group: text.trim() === "" ? 2 : Number.isFinite(number) ? 0 : 1 };
}

// A live table gains columns, so a column is known by its name, and by how many of that name come before it.
function columnNames(table) {
  const texts = [...table.tHead.rows[0].cells].map((heading) => heading.textContent);
  return texts.map((text, i) => `${texts.slice(0, i).filter((other) => other === text).length} ${text}`);
}

const collator = new Intl.Collator(undefined, { numeric: true });
// order is the column and the sign that the reader has chosen, if any.
let order = null;

function sortTable(root) {
  const table = root.querySelector("#trials table");
  const column = table && order ? columnNames(table).indexOf(order.column) : -1;
  if (column < 0) return;
  const headings = table.tHead.rows[0].cells;
  for (const other of headings) other.removeAttribute("aria-sort");
  headings[column].setAttribute("aria-sort", order.sign > 0 ? "ascending" : "descending");
  const keyed = [...table.tBodies[0].rows].map((row) => ({ row, key: row.dataset.trial, ...sortKey(row.cells[column]) }));
  keyed.sort((a, b) => a.group - b.group ||
    order.sign * (a.group === 0 ? a.number - b.number : collator.compare(a.text, b.text)) || collator.compare(a.key, b.key));
  table.tBodies[0].replaceChildren(...keyed.map(({ row }) => row));
}

document.addEventListener("click", (event) => {
  const heading = event.target.closest("#trials th");
  if (!heading) return;
  order = { column: columnNames(heading.closest("table"))[heading.cellIndex], sign: heading.getAttribute("aria-sort") === "ascending" ? -1 : 1 };
  sortTable(document);
});

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function marksOf(root, key) {
  return key === undefined ? [] : [...root.querySelectorAll(`[data-trial="${CSS.escape(key)}"]`)];
}

// Pointing at a trial lights it up everywhere.
document.addEventListener("pointerover", (event) => {
  const key = event.target.closest("[data-trial]")?.dataset.trial;
  for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
  const marks = marksOf(document, key);
  for (const mark of marks) mark.classList.add("lit");
  const row = marks.find((mark) => mark.matches("tr"));
  tip.hidden = !row || !event.target.closest("svg");
  if (tip.hidden) return;

  const headings = row.closest("table").tHead.rows[0].cells;
  const cells = [...row.cells].filter((cell) => cell.textContent !== "");
  const lines = cells.slice(0, 20).map((cell) => [headings[cell.cellIndex].textContent, cell.textContent]);
  if (cells.length > lines.length) lines.push(["", `and ${cells.length - lines.length} more`]);
  tip.replaceChildren(...lines.flatMap(([name, value]) => [element("dt", name), element("dd", value)]));
  const beside = (at, size, room) => `${Math.max(0, at + 14 + size < room ? at + 14 : at - 14 - size)}px`;
  tip.style.left = beside(event.clientX, tip.offsetWidth, document.documentElement.clientWidth);
  tip.style.top = beside(event.clientY, tip.offsetHeight, document.documentElement.clientHeight);
});
