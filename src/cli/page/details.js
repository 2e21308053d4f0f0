/* This script shows the chosen region's spread over ranks, and its messages. */
/* global data, tree, state, onUpdate, regionOf, duration, size, number, element, make */

(() => {
  /**
   * @param {string} title
   * @param {[string, number][]} rows
   */
  function bars(title, rows) {
    const most = Math.max(...rows.map(([, count]) => count));
    const table = make("table", "", { class: "bars", "aria-label": title });
    for (const [label, count] of rows) {
      const bar = make("span");
      bar.style.width = `${(75 * count) / most}%`;
      const cell = make("td");
      cell.append(bar, count ? number(count) : "");
      table.appendChild(make("tr")).append(make("th", label, { scope: "row" }), cell);
    }
    return [make("h3", title), table];
  }

  /** @param {Region} region */
  function spread({ bins, binsFrom = 0, binWidth = 1, slowestRank, host }) {
    if (!bins) return [];
    // The labels need enough digits to tell one bin from the next.
    const digits = Math.min(Math.max(Math.ceil(Math.log10(binsFrom / binWidth + bins.length)) + 1, 3), 12);
    return [
      ...bars("Ranks by their time in it", bins.map((count, i) => [`from ${duration(binsFrom + i * binWidth, digits)}`, count])),
      make("p", `The slowest is rank ${slowestRank}${host ? `, on ${host}` : ""}.`, { class: "status" }),
    ];
  }

  /**
   * @param {string} title
   * @param {number[]} [classes]
   */
  function sizes(title, classes = []) {
    /** @type {[string, number][]} */
    const rows = classes.map((count, i) => [i ? `from ${size(2 ** (i - 1))}` : "empty", count]);
    return classes.some(Boolean) ? bars(title, rows.filter(([, count]) => count)) : [];
  }

  onUpdate(() => {
    if (state.chosen === tree.root) {
      element("chosen").textContent = "The profile has no regions.";
      return;
    }
    const region = regionOf(state.chosen);
    const charts = [...spread(region), ...sizes("Messages sent, by size", region.sent), ...sizes("Messages received, by size", region.received)];
    const note = charts.length ? "Over all its paths." : data.ranks > 1 ? "There is no spread over ranks to show." : "";
    element("chosen").textContent = region.name;
    element("details").replaceChildren(make("p", [region.source, note].filter(Boolean).join(". "), { class: "status" }), ...charts);
  });
})();
