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

function light(key) {
  for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
  for (const mark of marksOf(document, key)) mark.classList.add("lit");
}

function showTip(event, lines) {
  tip.hidden = lines.length === 0;
  tip.replaceChildren(...lines.flatMap(([name, value]) => [element("dt", name), element("dd", value)]));
  const beside = (at, size, room) => `${Math.max(0, at + 14 + size < room ? at + 14 : at - 14 - size)}px`;
  tip.style.left = beside(event.clientX, tip.offsetWidth, document.documentElement.clientWidth);
  tip.style.top = beside(event.clientY, tip.offsetHeight, document.documentElement.clientHeight);
}

function linesOfRow(row) {
  const headings = row.closest("table").tHead.rows[0].cells;
  const cells = [...row.cells].filter((cell) => cell.textContent !== "");
  const lines = cells.slice(0, 20).map((cell) => [headings[cell.cellIndex].textContent, cell.textContent]);
  return cells.length > lines.length ? [...lines, ["", `and ${cells.length - lines.length} more`]] : lines;
}

// nearestPoint returns the point of a chart's curves that the pointer is at, if any.
function nearestPoint(svg, event) {
  const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  let nearest = null;
  for (const path of svg.querySelectorAll("[data-points]")) {
    const corners = [...path.getAttribute("d").matchAll(/[ML](-?[\d.]+) (-?[\d.]+)/g)];
    // On a line, the pointer may be far from its points.
    const reach = path === event.target ? Infinity : 24;
    corners.forEach(([, x, y], i) => {
      const distance = Math.hypot(x - at.x, y - at.y);
      if (distance < Math.min(reach, nearest?.distance ?? Infinity)) nearest = { path, distance, share: i / Math.max(1, corners.length - 1) };
    });
  }
  if (!nearest) return null;
  // A line of steps has a corner between each two points.
  const [names, ...points] = JSON.parse(nearest.path.dataset.points);
  const point = points[Math.ceil(nearest.share * (points.length - 1) - 1e-6)];
  return { key: nearest.path.dataset.trial, lines: names.map((name, i) => [name, point[i]]) };
}

// Pointing at a trial lights it up everywhere. In a chart it also shows the trial's row, or the value of its curve.
function point(event) {
  const svg = event.target.closest("figure svg");
  const onCurve = svg && nearestPoint(svg, event);
  const key = onCurve?.key ?? event.target.closest("[data-trial]")?.dataset.trial;
  light(key);
  const entry = marksOf(document, key).find((mark) => mark.matches("tr, th"));
  if (onCurve) showTip(event, [...(entry ? [["", (entry.cells?.[0] ?? entry).textContent]] : []), ...onCurve.lines]);
  else showTip(event, svg && entry?.cells ? linesOfRow(entry) : []);
}

document.addEventListener("pointerover", point);
document.addEventListener("pointermove", (event) => event.target.closest(".curves, .race") && point(event));
