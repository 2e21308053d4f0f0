/* This script shows the call tree. Only the rows in sight exist as elements. */
/* global data, tree, state, update, onUpdate, regionOf, duration, size, number, share, element, make */

(() => {
  const ROW = 24;
  const frame = element("tree");
  const body = element("tree-rows");
  const search = /** @type {HTMLInputElement} */ (element("search"));

  /** @typedef {{title: string, values: (number | null)[], show: (path: number) => string}} Column */
  /** @type {(title: string, values: number[]) => Column} */
  const timeColumn = (title, values) =>
    ({ title, values, show: (path) => (data.kinds[regionOf(path).kind].hasWallTime ? duration(values[path]) : "") });
  /** @type {Column[]} */
  const columns = [
    { title: "Region", values: [], show: (path) => regionOf(path).name },
    timeColumn("Time", data.mean),
    { title: "Share", values: data.sum, show: (path) => (data.kinds[regionOf(path).kind].hasWallTime ? share(path) : "") },
    timeColumn("Self", data.self),
    { title: "Calls", values: data.calls, show: (path) => number(data.calls[path]) },
  ];
  if (data.ranks > 1) {
    columns.push(timeColumn("Max", data.max));
    columns.push({ title: "On rank", values: data.maxRank, show: (path) => String(data.maxRank[path]) });
    if (data.entered.some((ranks) => ranks && ranks < data.ranks))
      columns.push({ title: "Ranks", values: data.entered, show: (path) => `${data.entered[path]}/${data.ranks}` });
  }
  /** @type {Record<string, (value: number) => string>} */
  const formats = { s: duration, B: size, "%": (part) => `${(100 * part).toFixed(1)}%` };
  for (const { name, unit, isEstimate, values } of data.columns) {
    const format = formats[unit] ?? number;
    columns.push({ title: (isEstimate ? "~" : "") + name, values, show: (path) => (values[path] === null ? "-" : format(values[path] ?? 0)) });
  }

  const isOpen = data.sum.map((sum) => data.sum.length <= 40 || sum >= 0.02 * data.whole);
  /** @type {Uint8Array | null} Under a search: 1 for the way to a match, 2 for a match and all below it. */
  let kept = null;
  let sorted = columns[2];
  let isDescending = true;
  /** @type {number[]} */
  let rows = [];

  /** @type {(a: number, b: number) => number} */
  function compare(a, b) {
    const [first, second] = [regionOf(a).name, regionOf(b).name];
    const order = sorted === columns[0] ? Number(first > second) - Number(first < second)
      : (sorted.values[a] ?? -1) - (sorted.values[b] ?? -1);
    return (isDescending ? -order : order) || a - b;
  }

  function listRows() {
    rows = [];
    const waiting = [tree.root];
    for (let path = waiting.pop(); path !== undefined; path = waiting.pop()) {
      if (path !== tree.root) rows.push(path);
      if (path !== tree.root && !isOpen[path]) continue;
      const shown = tree.children[path].filter((child) => !kept || kept[child]).sort(compare);
      for (let i = shown.length; i-- > 0; ) waiting.push(shown[i]);
    }
    body.style.height = `${rows.length * ROW}px`;
    frame.setAttribute("aria-rowcount", String(rows.length + 1));
  }

  /** @param {number} position */
  function makeRow(position) {
    const path = rows[position];
    const hasChildren = tree.children[path].length > 0;
    const row = make("div", "", {
      class: "row", role: "row", id: `path-${path}`, "aria-level": String(data.depth[path] + 1),
      "aria-rowindex": String(position + 2), "aria-selected": String(path === state.chosen),
    });
    if (hasChildren) row.setAttribute("aria-expanded", String(isOpen[path]));
    row.style.top = `${position * ROW}px`;
    const name = make("div", "", { role: "gridcell", title: regionOf(path).name });
    name.style.paddingLeft = `${6 + 14 * Math.min(data.depth[path], 24)}px`;
    name.append(
      make("span", hasChildren ? (isOpen[path] ? "\u25be" : "\u25b8") : "", { class: "twist", "aria-hidden": "true" }),
      make("span", regionOf(path).name, { class: state.matches?.[data.region[path]] ? "name match" : "name" }),
      ["", " ~", " !"][data.mark[path]]);
    row.append(name, ...columns.slice(1).map((column) => make("div", column.show(path), { role: "gridcell" })));
    row.addEventListener("click", (event) => {
      if (event.target === name.firstChild) isOpen[path] = !isOpen[path];
      listRows();
      update({ chosen: path });
    });
    return row;
  }

  function draw() {
    const first = Math.max(Math.floor(frame.scrollTop / ROW) - 4, 0);
    const count = Math.max(Math.min(Math.ceil(innerHeight / ROW) + 8, rows.length - first), 0);
    body.replaceChildren(...Array.from({ length: count }, (_, i) => makeRow(first + i)));
    frame.setAttribute("aria-activedescendant", `path-${state.chosen}`);
  }

  function showChosen() {
    if (!rows.includes(state.chosen)) {
      for (let path = tree.parent[state.chosen]; path !== tree.root; path = tree.parent[path]) isOpen[path] = true;
      listRows();
    }
    const top = rows.indexOf(state.chosen) * ROW;
    if (top >= 0) frame.scrollTop = Math.min(Math.max(frame.scrollTop, top + 2 * ROW - frame.clientHeight), top);
    draw();
  }

  function drawHeadings() {
    element("tree-head").replaceChildren(...columns.map((column) => {
      const heading = make("div", "", { role: "columnheader", title: column.title });
      const button = heading.appendChild(make("button", column.title, { type: "button" }));
      button.addEventListener("click", () => {
        isDescending = column === sorted ? !isDescending : column !== columns[0];
        sorted = column;
        markSorted();
        listRows();
        draw();
      });
      return heading;
    }));
    frame.style.setProperty("--tree-width", `${200 + 88 * (columns.length - 1)}px`);
    markSorted();
  }

  function markSorted() {
    columns.forEach((column, i) => element("tree-head").children[i]
      .setAttribute("aria-sort", column !== sorted ? "none" : isDescending ? "descending" : "ascending"));
  }

  function applySearch() {
    const wanted = search.value.toLowerCase();
    const matches = wanted ? data.regions.map((region) => region.name.toLowerCase().includes(wanted)) : null;
    const marks = new Uint8Array(tree.root + 1);
    const found = matches ? data.region.flatMap((region, path) => (matches[region] ? [path] : [])) : [];
    for (const path of found) marks[path] = 2;
    for (let path = 0; path < tree.root; path++) marks[path] |= marks[tree.parent[path]] & 2;
    for (const path of found) {
      for (let above = tree.parent[path]; above !== tree.root && !(marks[above] & 1); above = tree.parent[above]) {
        marks[above] |= 1;
        isOpen[above] = true;
      }
    }
    kept = matches && marks;
    element("matches").textContent = matches ? `${found.length} path(s) match` : "";
    listRows();
    update({ matches, chosen: found[0] ?? state.chosen });
  }

  frame.addEventListener("keydown", (event) => {
    const path = state.chosen;
    const position = rows.indexOf(path);
    const page = Math.floor(frame.clientHeight / ROW) - 2;
    /** @type {Record<string, number>} */
    const moves = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -rows.length, End: rows.length };
    if (event.target !== frame || rows.length === 0) return;
    const isExpanded = isOpen[path] && tree.children[path].length > 0;
    let next = path;
    if (event.key in moves) next = rows[Math.min(Math.max(position + moves[event.key], 0), rows.length - 1)];
    else if (event.key === "ArrowRight" && isExpanded) next = rows[position + 1] ?? path;
    else if (event.key === "ArrowLeft" && !isExpanded) next = data.depth[path] ? tree.parent[path] : path;
    else if (["ArrowRight", "ArrowLeft", "Enter", " "].includes(event.key)) {
      isOpen[path] = !isOpen[path];
      listRows();
    } else return;
    event.preventDefault();
    update({ chosen: next });
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === search) return;
    event.preventDefault();
    search.focus();
  });
  frame.addEventListener("scroll", draw);
  search.addEventListener("input", applySearch);
  drawHeadings();
  listRows();
  onUpdate(showChosen);
})();
