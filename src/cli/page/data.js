/* This script holds the profile and the state that the views share, and formats figures. */
/* exported data, tree, state, update, onUpdate, regionOf, duration, size, number, share, element, make, colour */

/**
 * @typedef {object} Series The arrays have an entry per bin of steps, from step 2 on.
 * @property {number} count
 * @property {number} width
 * @property {number} first
 * @property {number[]} mean
 * @property {number[]} min
 * @property {number[]} max
 * @property {number[]} rank The rank that had the maximum.
 * @property {[number, number][]} [slowest] Steps and their times.
 *
 * @typedef {object} Region
 * @property {string} name
 * @property {number} kind A position in the data's kinds.
 * @property {string} [source]
 * @property {number[]} [bins] Ranks in each bin of time.
 * @property {number} [binsFrom]
 * @property {number} [binWidth]
 * @property {number} [slowestRank]
 * @property {string} [host]
 * @property {number[]} [sent] Messages in each class of size.
 * @property {number[]} [received]
 * @property {Series} [steps]
 *
 * @typedef {object} Data Arrays of numbers have an entry per path, each after its parent. Times are in ns.
 * @property {string} command
 * @property {number} whole
 * @property {number} ranks
 * @property {string[]} findings The headline comes first.
 * @property {Series} [steps]
 * @property {{hue: number, hasWallTime: boolean}[]} kinds
 * @property {Region[]} regions
 * @property {number[]} depth
 * @property {number[]} region
 * @property {number[]} calls
 * @property {number[]} sum The time, summed over the ranks.
 * @property {number[]} entered How many ranks entered the path.
 * @property {number[]} mean
 * @property {number[]} self
 * @property {number[]} max
 * @property {number[]} maxRank
 * @property {number[]} mark 1 for an estimate, 2 if irregular.
 * @property {{name: string, unit: string, isEstimate: boolean, values: (number | null)[]}[]} columns The metrics, then what modules add.
 * @property {{side: number, ranks: number, ranksPerCell: number, messages: number[], bytes: number[]}} matrix
 */

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Makes an element. Users' text is only ever set as text, so it cannot become markup.
 * @param {string} tag
 * @param {string} [text]
 * @param {Record<string, string>} [attributes]
 */
function make(tag, text = "", attributes = {}) {
  const made = document.createElement(tag);
  made.textContent = text;
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** @param {string} name A variable of the style sheet. */
function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(name).trim();
}

/** @type {Data} */
const data = JSON.parse(element("data").textContent || "");

/** The root is no path, and has the number after theirs. */
const tree = (() => {
  const root = data.depth.length;
  const parent = new Int32Array(root + 1).fill(root);
  /** @type {number[][]} */
  const children = Array.from({ length: root + 1 }, () => []);
  /** @type {number[]} */
  const latestAt = [];
  data.depth.forEach((depth, path) => {
    parent[path] = depth ? latestAt[depth - 1] : root;
    children[parent[path]].push(path);
    latestAt[depth] = path;
  });
  return { root, parent, children };
})();

const state = {
  chosen: tree.children[tree.root][0] ?? tree.root,
  /** @type {boolean[] | null} By region; null without a search. */
  matches: null,
};

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
function onUpdate(listener) {
  listeners.push(listener);
}

/** @param {Partial<typeof state>} [change] */
function update(change = {}) {
  Object.assign(state, change);
  for (const listener of listeners) listener();
}

/** @param {number} path */
function regionOf(path) {
  return data.regions[data.region[path]];
}

/**
 * @param {number} value
 * @param {string[]} units
 * @param {number} [digits]
 */
function scaled(value, units, digits = 3) {
  let unit = 0;
  for (; value >= 999.5 && unit + 1 < units.length; unit++) value /= 1000;
  const isWhole = value >= 999.5 || (unit === 0 && Number.isInteger(value));
  return (isWhole ? value.toFixed(0) : value.toPrecision(digits)) + units[unit];
}

/**
 * @param {number} ns
 * @param {number} [digits]
 */
function duration(ns, digits) {
  return scaled(ns, [" ns", " \u00b5s", " ms", " s"], digits);
}

/** @param {number} bytes */
function size(bytes) {
  return scaled(bytes, [" B", " kB", " MB", " GB", " TB", " PB"]);
}

/** @param {number} value */
function number(value) {
  return value < 1e5 && Number.isInteger(value) ? String(value) : scaled(value, ["", "k", "M", "G", "T", "P"]);
}

/** @param {number} path */
function share(path) {
  return `${(data.whole ? (100 * data.sum[path]) / data.whole : 0).toFixed(1)}%`;
}
