/* This script holds what the reader is looking at, and keeps it in the address. */
/* global data, regionOf, element */
/* exported linked, tree, pathTo, firstPlace, state, update, onUpdate, addressOf, followAddress */

/**
 * Finds each row's parent and children. The root is no row, and has the number after theirs.
 * @param {Rows} rows
 */
function linked(rows) {
  const root = rows.depth.length;
  const parent = new Int32Array(root + 1).fill(root);
  /** @type {number[][]} */
  const children = Array.from({ length: root + 1 }, () => []);
  /** @type {number[]} */
  const latestAt = [];
  rows.depth.forEach((depth, row) => {
    parent[row] = depth ? latestAt[depth - 1] : root;
    children[parent[row]].push(row);
    latestAt[depth] = row;
  });
  for (const column of rows.columns) {
    if (column.values.length < root)
      column.values = rows.sum.map((sum, row) => (data.whole && data.kinds[data.regions[rows.region[row]].kind].hasWallTime ? sum / data.whole : null));
  }
  return { ...rows, root, parent, children };
}

/** @typedef {ReturnType<typeof linked>} Forest */

const tree = linked(data.paths);

/**
 * Returns the paths from the top down to this one.
 * @param {number} path
 */
function pathTo(path) {
  const paths = [];
  for (; path !== tree.root; path = tree.parent[path]) paths.push(path);
  return paths.reverse();
}

/** @typedef {{view: string, chosen: number, zoomed: number}} Place */

/** @type {Place} */
const firstPlace = { view: data.hasTree ? "tree" : "flat", chosen: tree.children[tree.root][0] ?? tree.root, zoomed: tree.root };

/** All parts of the page show the one chosen path, which lies within the zoomed one. */
const state = {
  ...firstPlace,
  /** @type {boolean[] | null} By region; null without a search. */
  matches: null,
  isPrinting: false,
};

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
function onUpdate(listener) {
  listeners.push(listener);
}

/**
 * A path is written as its names, so that a link holds for the page of another run too.
 * @param {Place} place
 * @param {string} [section] The part of the page to scroll to.
 */
function addressOf({ view, chosen, zoomed }, section = "") {
  /** @param {number} path */
  const names = (path) => pathTo(path).map((each) => encodeURIComponent(regionOf(each).name)).join("/");
  const parts = [["view", view], ["region", names(chosen)], ["zoom", names(zoomed)], ["show", section]];
  return `#${parts.filter(([, value]) => value).map((part) => part.join("=")).join("&")}`;
}

/** @param {Partial<typeof state>} change */
function show(change) {
  Object.assign(state, change);
  const above = new Set(pathTo(state.chosen));
  while (state.zoomed !== tree.root && !above.has(state.zoomed)) state.zoomed = tree.parent[state.zoomed];
  for (const listener of listeners) listener();
}

/**
 * Back undoes a change of place, but passes over small steps, such as those of the arrow keys.
 * @param {Partial<typeof state>} [change]
 */
function update(change = {}, { isSmallStep = false } = {}) {
  const before = addressOf(state);
  show(change);
  if (addressOf(state) === before) return;
  try {
    history[isSmallStep ? "replaceState" : "pushState"](null, "", addressOf(state));
  } catch {
    // A browser refuses when a key repeats fast, and a later change makes up for it.
  }
}

/**
 * Follows the names as far as this profile has them.
 * @param {string} [text]
 */
function pathNamed(text = "") {
  let path = tree.root;
  for (const name of text.split("/")) {
    // Browsers differ in which characters they leave encoded.
    const wanted = new URLSearchParams(`name=${name}`).get("name");
    const child = tree.children[path].find((each) => regionOf(each).name === wanted);
    if (child === undefined) break;
    path = child;
  }
  return path;
}

function followAddress() {
  const given = Object.fromEntries(location.hash.slice(1).split("&").map((part) => part.split("=")));
  const chosen = pathNamed(given.region);
  show({
    view: data.hasTree && ["flat", "callers"].includes(given.view) ? given.view : firstPlace.view,
    chosen: chosen === tree.root ? firstPlace.chosen : chosen,
    zoomed: pathNamed(given.zoom),
  });
  if (given.show) element(`${given.show}-section`)?.scrollIntoView();
}
