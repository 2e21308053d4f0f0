/* This script shows the rows of the tree, the flat view or the callers. Only the rows in sight exist as elements. */
/* global data, tree, state, update, onUpdate, rowsOf, formatIn, element, make */
/* exported matchingPaths */

/** Returns the paths of the rows that match the search, from the top of the view down. */
const matchingPaths = (() => {
  const ROW = 24;
  const MOST_PRINTED_ROWS = 3000;
  const BY_NAME = "region";
  const frame = element("tree");
  const body = element("tree-rows");
  /** @type {Record<string, string>} */
  const hints = {
    tree: "",
    flat: "Each row adds up all the paths of a region. ",
    callers: "Under each region are its callers, with the part of its time that each caused. ",
  };

  let view = "";
  let rows = rowsOf("tree");
  /** @type {boolean[]} */
  let isOpen = [];
  /** @type {boolean[] | null} The search that `kept` follows. */
  let matches = null;
  /** @type {Uint8Array | null} Under a search: 1 for the way to a match, 2 for a match and all below it. */
  let kept = null;
  let sortedBy = "";
  let isDescending = true;
  /** @type {number[]} The rows that are not folded away, in their order. */
  let listed = [];
  let chosenRow = -1;

  /** @param {number} row */
  const nameOf = (row) => data.regions[rows.region[row]].name;
  const printsAll = () => state.isPrinting && rows.root <= MOST_PRINTED_ROWS;

  function listRows() {
    const figures = rows.columns.find((column) => column.name === sortedBy)?.values;
    /** @type {(a: number, b: number) => number} */
    const compare = (a, b) => {
      const order = figures ? (figures[a] ?? -1) - (figures[b] ?? -1) : Number(nameOf(a) > nameOf(b)) - Number(nameOf(a) < nameOf(b));
      return (isDescending ? -order : order) || rows.sum[b] - rows.sum[a] || a - b;
    };
    listed = [];
    const waiting = [rows.root];
    for (let row = waiting.pop(); row !== undefined; row = waiting.pop()) {
      if (row !== rows.root) listed.push(row);
      if (row !== rows.root && !isOpen[row] && !printsAll()) continue;
      const shown = rows.children[row].filter((child) => !kept || kept[child]).sort(compare);
      for (let i = shown.length; i-- > 0; ) waiting.push(shown[i]);
    }
    frame.style.setProperty("--tree-height", `${listed.length * ROW}px`);
    frame.setAttribute("aria-rowcount", String(listed.length + 1));
  }

  /**
   * @param {number} row
   * @param {boolean} isSmallStep
   */
  function choose(row, isSmallStep) {
    chosenRow = row;
    update({ chosen: rows.path[row] }, { isSmallStep });
  }

  /** @param {number} position */
  function makeRow(position) {
    const row = listed[position];
    const hasChildren = rows.children[row].length > 0;
    const line = make("div", "", {
      class: "row", role: "row", id: `row-${row}`, "aria-level": String(rows.depth[row] + 1),
      "aria-rowindex": String(position + 2), "aria-selected": String(row === chosenRow),
    });
    if (hasChildren) line.setAttribute("aria-expanded", String(isOpen[row]));
    line.style.top = `${position * ROW}px`;
    const name = make("div", "", { role: "gridcell", title: nameOf(row) });
    const twist = make("span", hasChildren ? (isOpen[row] || printsAll() ? "\u25be" : "\u25b8") : "", { class: "twist", "aria-hidden": "true" });
    twist.style.setProperty("--depth", String(rows.depth[row]));
    name.append(twist, make("span", nameOf(row), { class: matches?.[rows.region[row]] ? "name match" : "name" }), ["", " ~", " !"][rows.mark[row]]);
    line.append(name, ...rows.columns.map(({ unit, values }) => make("div", formatIn(unit, values[row]), { role: "gridcell" })));
    line.addEventListener("click", (event) => {
      if (event.target === twist) isOpen[row] = !isOpen[row];
      listRows();
      choose(row, false);
    });
    return line;
  }

  function draw() {
    const first = state.isPrinting ? 0 : Math.max(Math.floor(frame.scrollTop / ROW) - 4, 0);
    const room = state.isPrinting ? MOST_PRINTED_ROWS : Math.ceil(innerHeight / ROW) + 8;
    const count = Math.max(Math.min(room, listed.length - first), 0);
    body.replaceChildren(...Array.from({ length: count }, (_, i) => makeRow(first + i)));
    frame.setAttribute("aria-activedescendant", `row-${chosenRow}`);
    const leftOut = state.isPrinting && !kept ? rows.root - count : 0;
    element("view-hint").textContent = hints[view] + (leftOut ? `${leftOut} more rows are not printed. ` : "");
  }

  function drawHeadings() {
    element("tree-head").replaceChildren(...[{ name: BY_NAME, isEstimate: false }, ...rows.columns].map(({ name, isEstimate }) => {
      const title = (isEstimate ? "~" : "") + name;
      const heading = make("div", "", { role: "columnheader", title, "data-name": name });
      heading.appendChild(make("button", title, { type: "button" })).addEventListener("click", () => {
        isDescending = name === sortedBy ? !isDescending : name !== BY_NAME;
        sortedBy = name;
        markSorted();
        listRows();
        draw();
      });
      return heading;
    }));
    frame.style.setProperty("--columns", String(rows.columns.length));
    markSorted();
  }

  function markSorted() {
    for (const heading of element("tree-head").children)
      heading.setAttribute("aria-sort", heading.getAttribute("data-name") !== sortedBy ? "none" : isDescending ? "descending" : "ascending");
  }

  function takeView() {
    view = state.view;
    rows = rowsOf(view);
    isOpen = rows.sum.map((sum) => rows.root <= 40 || sum >= 0.02 * data.whole);
    sortedBy = view !== "tree" && rows.columns.some(({ name }) => name === "self") ? "self" : "share";
    isDescending = true;
    chosenRow = -1;
    for (const button of element("views").children) button.setAttribute("aria-pressed", String(button.id === `view-${view}`));
    drawHeadings();
  }

  /**
   * A caller's row stands for a part of another region, so it is no match.
   * @param {number} row
   */
  const isMatch = (row) => Boolean(matches?.[rows.region[row]]) && (view === "tree" || rows.depth[row] === 0);

  function takeSearch() {
    matches = state.matches;
    kept = matches && new Uint8Array(rows.root + 1);
    for (let row = 0; kept && row < rows.root; row++) {
      kept[row] = isMatch(row) ? 2 : kept[rows.parent[row]] & 2;
      for (let above = rows.parent[row]; isMatch(row) && above !== rows.root && !(kept[above] & 1); above = rows.parent[above]) {
        kept[above] |= 1;
        isOpen[above] = true;
      }
    }
  }

  function findChosenRow() {
    if (rows.path[chosenRow] === state.chosen) return chosenRow;
    if (view === "tree") return state.chosen;
    return rows.children[rows.root].find((row) => rows.region[row] === tree.region[state.chosen]) ?? rows.root;
  }

  let wasPrinting = false;
  onUpdate(() => {
    let isStale = view !== state.view || matches !== state.matches || wasPrinting !== state.isPrinting;
    wasPrinting = state.isPrinting;
    if (view !== state.view) takeView();
    if (isStale) takeSearch();
    chosenRow = findChosenRow();
    for (let above = rows.parent[chosenRow]; above !== rows.root; above = rows.parent[above]) {
      isStale ||= !isOpen[above];
      isOpen[above] = true;
    }
    if (isStale) listRows();
    const top = listed.indexOf(chosenRow) * ROW;
    if (top >= 0) frame.scrollTop = Math.min(Math.max(frame.scrollTop, top + 2 * ROW - frame.clientHeight), top);
    draw();
  });

  frame.addEventListener("keydown", (event) => {
    const position = listed.indexOf(chosenRow);
    const page = Math.floor(frame.clientHeight / ROW) - 2;
    /** @type {Record<string, number>} */
    const moves = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -listed.length, End: listed.length };
    if (event.target !== frame || listed.length === 0 || event.altKey) return;
    const isExpanded = isOpen[chosenRow] && rows.children[chosenRow].length > 0;
    let next = chosenRow;
    if (event.key in moves) next = listed[Math.min(Math.max(position + moves[event.key], 0), listed.length - 1)];
    else if (event.key === "ArrowRight" && isExpanded) next = listed[position + 1] ?? chosenRow;
    else if (event.key === "ArrowLeft" && !isExpanded) next = rows.depth[chosenRow] ? rows.parent[chosenRow] : chosenRow;
    else if (["ArrowRight", "ArrowLeft", "Enter", " "].includes(event.key)) {
      isOpen[chosenRow] = !isOpen[chosenRow];
      listRows();
    } else return;
    event.preventDefault();
    choose(next, true);
  });
  frame.addEventListener("scroll", draw);
  element("views").hidden = !data.hasTree;
  if (!data.hasTree) hints.flat = "A summary has no call tree, and so no self times. ";
  for (const name of Object.keys(hints)) element(`view-${name}`).addEventListener("click", () => update({ view: name }));

  return () => listed.filter(isMatch).map((row) => rows.path[row]);
})();
