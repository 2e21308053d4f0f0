/* This script makes the rows of the three views. Each row stands for one path, which choosing the row chooses. */
/* global data, tree, linked, formatIn */
/* exported rowsOf, figureOf, longestPathOf */

/** @typedef {Forest & {path: number[]}} View */

/** @type {number[] | undefined} */
let longestPaths;

/** @param {number} region */
function longestPathOf(region) {
  if (!longestPaths) {
    /** @type {number[]} */
    const found = (longestPaths = data.regions.map(() => tree.root));
    tree.region.forEach((each, path) => {
      if (found[each] === tree.root || tree.sum[path] > tree.sum[found[each]]) found[each] = path;
    });
  }
  return longestPaths[region];
}

/**
 * @param {Forest} rows
 * @param {string} name The heading of a column.
 * @param {number} row
 */
function figureOf(rows, name, row) {
  const column = rows.columns.find((each) => each.name === name);
  return column ? formatIn(column.unit, column.values[row] ?? null) : "-";
}

/** Adds up each region's paths by the region that called them. The keys are regions, and -1 for the top level. */
function sumsByCaller() {
  const calls = tree.columns.find((column) => column.name === "calls")?.values ?? [];
  /** @type {Map<number, {sum: number, calls: number, path: number}>[]} */
  const callers = data.regions.map(() => new Map());
  tree.region.forEach((region, path) => {
    const caller = tree.region[tree.parent[path]] ?? -1;
    const part = callers[region].get(caller) ?? { sum: 0, calls: 0, path };
    part.sum += tree.sum[path];
    part.calls += calls[path] ?? 0;
    if (tree.sum[path] > tree.sum[part.path]) part.path = path;
    callers[region].set(caller, part);
  });
  return callers;
}

/** Under each region come its callers, each with the part of the region's time and calls that it caused. */
function callerRows() {
  const flat = rowsOf("flat");
  const callers = sumsByCaller();
  /** @type {Rows & {path: number[]}} */
  const rows = { depth: [], region: [], sum: [], mark: [], path: [], columns: flat.columns.map((column) => ({ ...column, values: [] })) };
  /** @type {(depth: number, region: number, sum: number, mark: number, path: number) => void} */
  const add = (depth, region, sum, mark, path) => {
    rows.depth.push(depth);
    rows.region.push(region);
    rows.sum.push(sum);
    rows.mark.push(mark);
    rows.path.push(path);
  };
  flat.region.forEach((region, row) => {
    add(0, region, flat.sum[row], flat.mark[row], flat.path[row]);
    rows.columns.forEach((column, i) => column.values.push(flat.columns[i].values[row]));
    const whole = [...callers[region].values()].reduce((total, { sum }) => total + sum, 0);
    for (const [caller, { sum, calls, path }] of callers[region]) {
      if (caller < 0) continue;
      add(1, caller, sum, 0, tree.parent[path]);
      rows.columns.forEach(({ name, values }, i) => {
        const own = flat.columns[i].values[row];
        const isShared = (name === "time" || name === "share") && own !== null && whole > 0;
        values.push(isShared ? (own * sum) / whole : name === "calls" ? calls : null);
      });
    }
  });
  return { ...linked(rows), path: rows.path };
}

/** @type {Record<string, View>} A view is made when it is first shown. */
const madeViews = {};

/**
 * @param {string} view
 * @returns {View}
 */
function rowsOf(view) {
  if (view === "callers") return (madeViews.callers ??= callerRows());
  if (view === "flat") return (madeViews.flat ??= { ...linked(data.flat), path: data.flat.region.map(longestPathOf) });
  return (madeViews.tree ??= { ...tree, path: tree.depth.map((_, path) => path) });
}
