// Builds a table that sorts and filters from each block of rows, a page at a time.
"use strict";

const PAGE = 200;

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function isNumber(cell) {
  return cell !== "" && Number.isFinite(Number(cell));
}

// A term is column=value, or text to find in any cell.
function matcher(query, columns) {
  const tests = query.toLowerCase().split(/\s+/).filter(Boolean).map((term) => {
    const [name, value] = term.split(/=(.*)/);
    const column = value === undefined ? -1 : columns.indexOf(name);
    return column >= 0
      ? (row) => row[column].toLowerCase() === value
      : (row) => row.some((cell) => cell.toLowerCase().includes(term));
  });
  return (row) => tests.every((test) => test(row));
}

// Empty cells go last in both directions.
function comparer(column, direction) {
  return (a, b) => {
    const x = a[column], y = b[column];
    if (x === "" || y === "") return (x === "") - (y === "");
    return direction * (isNumber(x) && isNumber(y) ? x - y : x.localeCompare(y));
  };
}

function buildTable(holder) {
  const [columns, ...rows] = holder.firstChild.textContent.split("\n").map((line) => line.split("\t"));
  const filter = add(holder, "input", { type: "search", placeholder: "Filter: text, or column=value" });
  filter.setAttribute("aria-label", "Filter the rows");
  const count = add(holder, "output");
  const more = add(holder, "button", { textContent: "Show more" });
  const table = add(add(holder, "div", { className: "scroll" }), "table");
  const headings = add(add(table, "thead"), "tr"), body = add(table, "tbody");
  const classes = columns.map((_, i) => (rows.every((row) => row[i] === "" || isNumber(row[i])) ? "number" : ""));
  let limit = PAGE;

  function show() {
    const kept = rows.filter(matcher(filter.value, columns));
    body.replaceChildren();
    for (const row of kept.slice(0, limit)) {
      const line = add(body, "tr");
      row.forEach((cell, i) => add(line, "td", { textContent: cell, className: classes[i] }));
    }
    count.textContent = `${kept.length} of ${rows.length} rows`;
    more.hidden = kept.length <= limit;
  }

  columns.forEach((name, column) => {
    const heading = add(headings, "th", { className: classes[column] });
    add(heading, "button", { textContent: name }).addEventListener("click", () => {
      const ascending = heading.getAttribute("aria-sort") !== "ascending";
      for (const other of headings.children) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
      rows.sort(comparer(column, ascending ? 1 : -1));
      show();
    });
  });
  filter.addEventListener("input", () => {
    limit = PAGE;
    show();
  });
  more.addEventListener("click", () => {
    limit *= 5;
    show();
  });
  show();
}

document.querySelectorAll(".rows").forEach(buildTable);
