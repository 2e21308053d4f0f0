/* This script opens the page with the findings, each a link to its evidence. */
/* global data, tree, firstPlace, addressOf, longestPathOf, element, make */

(() => {
  /** @type {Record<string, string>} */
  const labels = { io: "I/O", gpu_idle: "Idle GPU", warm_up: "Warm-up", hotspot: "Hot spot" };
  /** @type {Record<string, string[]>} The first of these sections that the page has shows a finding's evidence. */
  const evidence = {
    starved: ["ranks"], io: ["ranks"], memory: ["ranks"], transfer: ["sites"], hotspot: ["hotspots"], gpu_idle: ["gpu_idle", "gpus"],
    thread_imbalance: ["threads", "sites"], serial: ["efficiency"], warm_up: ["steps"], spike: ["steps"], drift: ["steps"],
  };

  /**
   * @param {string} line
   * @param {Finding} finding
   */
  function makeFinding(line, { kind, isCause, region }) {
    const found = data.regions.findIndex(({ name }) => name === region);
    const path = found < 0 ? tree.root : longestPathOf(found);
    const wanted = kind === "imbalance" && found < 0 ? ["ranks"] : (evidence[kind] ?? []);
    const section = wanted.find((name) => element(`${name}-section`)?.hidden === false) ?? "tree";
    const href = addressOf({ ...firstPlace, chosen: path === tree.root ? firstPlace.chosen : path }, section);
    const item = make("li", "", { class: isCause ? "cause" : "" });
    item.append(make("a", labels[kind] ?? kind[0].toUpperCase() + kind.slice(1).replace("_", " "), { href, class: "kind" }), `: ${line.replace(/^(\(Minor\) )?(Warm-up|Spike|Drift): /, "$1")}`);
    return item;
  }

  element("headline").textContent = data.opening[0];
  for (const line of data.opening.slice(1)) {
    const finding = data.findings.find(({ text }) => line.endsWith(text));
    element("findings").append(finding ? makeFinding(line, finding) : make("li", line));
  }
  element("after-findings").textContent = data.afterFindings.join("\n").trim();
})();
