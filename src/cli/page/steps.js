/* This script plots the time per step, of the whole step and of the chosen region. */
/* global data, tree, state, onUpdate, regionOf, duration, element, make */

(() => {
  const HEIGHT = 100;

  /**
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   */
  function shape(tag, attributes) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
    return made;
  }

  /**
   * @param {Series} series
   * @param {number} bin
   */
  function describe(series, bin) {
    const first = 2 + bin * series.width;
    const last = Math.min(first + series.width - 1, series.count);
    const rank = data.ranks > 1 ? ` on rank ${series.rank[bin]}` : "";
    return `${first === last ? `Step ${first}` : `Steps ${first} to ${last}`}: mean ${duration(series.mean[bin])}, ` +
      `from ${duration(series.min[bin])} to ${duration(series.max[bin])}${rank}.`;
  }

  /**
   * Marks each bin that goes off the top of the plot. The highest also gets its time.
   * @param {Series} series
   * @param {number} top
   */
  function cutMarks(series, top) {
    const highest = series.max.indexOf(Math.max(...series.max));
    return series.max.flatMap((ns, bin) => {
      if (ns <= top) return [];
      const mark = make("span", "\u25b2", { class: "cut", title: describe(series, bin) });
      if (bin === highest) mark.append(make("span", duration(ns), { class: 2 * bin < series.max.length ? "after" : "before" }));
      mark.style.left = `${(100 * (bin + 0.5)) / series.max.length}%`;
      return [mark];
    });
  }

  /**
   * @param {string} name
   * @param {Series} series
   */
  function plot(name, series) {
    const bins = series.mean.length;
    // A tall spike is cut, or it would flatten the rest.
    const top = Math.min(Math.max(...series.max), 3 * Math.max(...series.mean)) || 1;
    /** @param {number[]} values */
    const stairs = (values) => values.flatMap((ns, bin) => [bin, bin + 1].map((x) => `${x},${HEIGHT * (1 - Math.min(ns / top, 1))}`));
    const svg = shape("svg", { viewBox: `0 0 ${bins} ${HEIGHT}`, preserveAspectRatio: "none", tabindex: 0, role: "application", "aria-label": `${name}, per step` });
    const cursor = shape("rect", { class: "cursor", width: 0, height: HEIGHT });
    svg.append(
      shape("polygon", { points: [...stairs(series.max), ...stairs(series.min).reverse()].join(" ") }),
      shape("polyline", { points: stairs(series.mean).join(" ") }),
      cursor,
    );
    const area = make("div", "", { class: "area" });
    area.append(svg, ...cutMarks(series, top));
    const slowest = (series.slowest ?? []).slice(0, 3).map(([step, ns]) => `${step} (${duration(ns)})`);
    const summary = `Step 1 took ${duration(series.first)}. The slowest after it: ${slowest.join(", ") || "none"}.`;
    const status = make("p", summary, { class: "status", "aria-live": "polite" });

    let chosen = -1;
    /** @param {number} bin */
    const choose = (bin) => {
      chosen = Math.max(0, Math.min(bin, bins - 1));
      cursor.setAttribute("x", String(chosen));
      cursor.setAttribute("width", "1");
      status.textContent = describe(series, chosen);
    };
    svg.addEventListener("pointermove", (event) => {
      const box = svg.getBoundingClientRect();
      choose(Math.floor((bins * (event.clientX - box.left)) / box.width));
    });
    svg.addEventListener("keydown", ({ key }) => {
      if (key === "ArrowLeft" || key === "ArrowRight") choose(chosen + (key === "ArrowLeft" ? -1 : 1));
    });
    for (const leaving of ["pointerleave", "blur"]) {
      svg.addEventListener(leaving, () => {
        cursor.setAttribute("width", "0");
        status.textContent = summary;
      });
    }

    const figure = make("div", "", { class: "series" });
    const times = make("div", "", { class: "axis up" });
    const steps = make("div", "", { class: "axis" });
    times.append(...[top, top / 2, 0].map((ns) => make("span", ns ? duration(ns) : "0")));
    steps.append(...["step 2", String(2 + Math.floor((bins * series.width) / 2)), String(series.count)].map((text) => make("span", text)));
    const chart = make("div", "", { class: "chart" });
    chart.append(times, area, make("span"), steps);
    figure.append(make("h3", name), chart, status);
    return figure;
  }

  const whole = data.steps;
  if (!whole) return;
  element("steps-section").hidden = false;
  onUpdate(() => {
    const region = state.chosen === tree.root ? undefined : regionOf(state.chosen);
    const own = region?.steps ? plot(region.name, region.steps) : make("p", "The chosen region has no series after step 1.", { class: "status" });
    element("steps").replaceChildren(plot("The whole step", whole), own);
  });
})();
