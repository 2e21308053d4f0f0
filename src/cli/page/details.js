/* This script shows the chosen region's path, its hot functions, its spread over ranks, and its messages. */
/* global data, tree, state, onUpdate, regionOf, pathTo, duration, number, formatIn, element, make */

(() => {
  const LEAST_LEAD = 0.05;
  const MOST_FUNCTIONS = 6;

  /**
   * @param {string} title
   * @param {[string, number][]} rows
   * @param {(value: number) => string} [format]
   */
  function bars(title, rows, format = number) {
    const most = Math.max(...rows.map(([, count]) => count));
    const table = make("table", "", { class: "bars", "aria-label": title });
    for (const [label, count] of rows) {
      const bar = make("span");
      bar.style.width = `${(60 * count) / most}%`;
      const cell = make("td");
      cell.append(bar, count ? format(count) : "");
      table.appendChild(make("tr")).append(make("th", label, { scope: "row" }), cell);
    }
    return [make("h3", title), table];
  }

  /**
   * Names a rank only if it stands out, and then the one that the findings name.
   * @param {Region} region
   */
  function whichRank({ name, kind, longest }) {
    const blamed = data.findings.find((finding) => finding.kind === "imbalance" && finding.region === name);
    if (!longest) return "";
    if (blamed && blamed.rank !== longest.rank)
      return blamed.rank === undefined ? "Different ranks are late in it at different times." : `The other ranks wait for rank ${blamed.rank} in it.`;
    if (!blamed && longest.time < (1 + LEAST_LEAD) * longest.mean) return "The ranks take about the same time in it.";
    const who = `Rank ${longest.rank}${longest.host ? ` (${longest.host})` : ""}`;
    const times = `${duration(longest.time)}${longest.isOutsideMpi ? " outside MPI" : ""}, against a mean of ${duration(longest.mean)}`;
    return data.kinds[kind].isMpi ? `${who} is in it longest, and may be waiting for others: ${times}.` : `${who} takes longest: ${times}.`;
  }

  /** @param {Region} region */
  function spread(region) {
    const { bins, binsFrom = 0, binWidth = 1 } = region;
    if (!bins) return [];
    // The labels need enough digits to tell one bin from the next.
    const digits = Math.min(Math.max(Math.ceil(Math.log10(binsFrom / binWidth + bins.length)) + 1, 3), 12);
    /** @param {number} bin */
    const edge = (bin) => duration(binsFrom + bin * binWidth, digits);
    return [
      ...bars("Ranks by their time in it", bins.map((count, i) => [`${edge(i)} to ${edge(i + 1)}`, count])),
      make("p", whichRank(region), { class: "status", id: "which-rank" }),
    ];
  }

  /** @param {number} path */
  function hotFunctions(path) {
    const columns = data.tables.find((table) => table.name === "hotspots")?.columns ?? [];
    const [names, times, places] = ["function", "time", "region"].map((name) => columns.find((column) => column.name === name)?.values ?? []);
    /** @type {[string, number][]} */
    const rows = places.flatMap((place, i) => (Array.isArray(place) && place[0] === path ? [[String(names[i]).replace(/^.{2,}(.{27})$/, "\u2026$1"), Number(times[i])]] : []));
    return rows.length ? bars("Hot functions on this path", rows.slice(0, MOST_FUNCTIONS), (ns) => formatIn("time", ns)) : [];
  }

  /** @param {number} power */
  function powerOfTwo(power) {
    return `${2 ** (power % 10)} ${["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][Math.floor(power / 10)]}`;
  }

  /**
   * @param {string} title
   * @param {number[]} [classes]
   */
  function sizes(title, classes = []) {
    /** @type {[string, number][]} */
    const rows = classes.map((count, i) => [i ? `${powerOfTwo(i - 1)} to under ${powerOfTwo(i)}` : "empty", count]);
    return classes.some(Boolean) ? bars(title, rows.filter(([, count]) => count)) : [];
  }

  onUpdate(() => {
    if (state.chosen === tree.root) {
      element("chosen").textContent = "The profile has no regions.";
      return;
    }
    const region = regionOf(state.chosen);
    const charts = [...spread(region), ...sizes("Messages sent, by size", region.sent), ...sizes("Messages received, by size", region.received)];
    const note = charts.length ? "These charts are over all its paths." : data.ranks > 1 ? "There is no spread over ranks to show." : "";
    const callers = pathTo(state.chosen).slice(0, -1).map((path) => regionOf(path).name);
    const place = [callers.length ? `Under ${callers.join(" \u203a ")}` : "", region.source ?? ""].filter(Boolean);
    element("chosen").textContent = region.name;
    element("details").replaceChildren(
      ...place.map((text) => make("p", text, { class: "status" })), ...hotFunctions(state.chosen), ...charts, make("p", note, { class: "status" }));
  });
})();
