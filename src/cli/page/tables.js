/* This script shows the tables of gptl report's other views, such as the hot spots and the ranks. */
/* global data, state, onUpdate, addressOf, formatIn, element, make */

(() => {
  const FIRST_ROWS = 12;
  const MOST_PRINTED_ROWS = 200;
  /** @type {Record<string, string>} The tables come in this order, after any that are not named here. */
  const titles = { hotspots: "Hot spots", sites: "Call sites", ranks: "Ranks", efficiency: "Efficiency", threads: "Threads", health: "Health by step",
    gpus: "GPUs", gpu_idle: "GPU idle time and launches" };

  /**
   * @param {string} unit
   * @param {Cell} value
   */
  function makeCell(unit, value) {
    if (typeof value === "string") return make("td", value, { class: "text" });
    if (!Array.isArray(value)) return make("td", formatIn(unit, value));
    const cell = make("td", "", { class: "text" });
    cell.append(make("a", value[1], { href: addressOf({ ...state, chosen: value[0] }, "tree") }));
    return cell;
  }

  /** @param {Cell} value */
  const isFilled = (value) => value !== null && value !== "" && !(Array.isArray(value) && value[1] === "");

  /** @param {Table} table */
  function addTable({ name, leftOut, columns: all, notes }) {
    const filled = all.filter(({ values }) => values.some(isFilled));
    const columns = [...filled.filter(({ unit }) => unit !== "text"), ...filled.filter(({ unit }) => unit === "text")];
    const count = all[0].values.length;
    const order = Array.from({ length: count }, (_, row) => row);
    const title = titles[name] ?? name[0].toUpperCase() + name.slice(1);
    const [table, head, body] = [make("table", "", { class: "listing", "aria-label": title }), make("tr"), make("tbody")];
    const more = make("button", `Show all ${count}`, { type: "button" });
    let isWhole = count <= FIRST_ROWS + 4;

    function draw() {
      const shown = order.slice(0, state.isPrinting ? MOST_PRINTED_ROWS : isWhole ? count : FIRST_ROWS);
      body.replaceChildren(...shown.map((row) => {
        const isChosen = all.some(({ values }) => Array.isArray(values[row]) && values[row][1] && values[row][0] === state.chosen);
        const line = make("tr", "", isChosen ? { class: "chosen" } : {});
        line.append(...columns.map(({ unit, values }) => makeCell(unit, values[row])));
        return line;
      }));
      more.hidden = isWhole;
    }

    for (const { name: heading, unit, values } of columns) {
      const cell = head.appendChild(make("th", "", { scope: "col", class: unit === "text" ? "text" : "" }));
      /** @param {number} row */
      const textOf = (row) => String([values[row]].flat().at(-1));
      cell.appendChild(make("button", heading, { type: "button" })).addEventListener("click", () => {
        const before = cell.getAttribute("aria-sort");
        const isDescending = before ? before === "ascending" : unit !== "text" && unit !== "rank";
        for (const other of head.children) other.removeAttribute("aria-sort");
        cell.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
        order.sort((a, b) => (isDescending ? -1 : 1) * (unit === "text" ? textOf(a).localeCompare(textOf(b)) : Number(values[a]) - Number(values[b])));
        draw();
      });
    }
    more.addEventListener("click", () => {
      isWhole = true;
      draw();
    });

    const section = element("tables").appendChild(make("section", "", { id: `${name}-section` }));
    const bar = section.appendChild(make("div", "", { class: "bar" }));
    bar.append(make("h2", title), more);
    table.appendChild(make("thead")).append(head);
    section.appendChild(make("div", "", { class: "scroll" })).appendChild(table).append(body);
    const rest = leftOut ? [`${leftOut} smaller rows are left out; gptl report --view ${name} has all.`] : [];
    section.append(make("p", [...notes, ...rest].join("\n"), { class: "status notes" }));
    onUpdate(draw);
  }

  const names = Object.keys(titles);
  [...data.tables].sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name)).forEach(addTable);
})();
