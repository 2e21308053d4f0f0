/* This script holds the profile, and formats figures. */
/* exported data, regionOf, duration, size, number, formatIn, element, make, colour */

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
 * @property {{rank: number, host: string, time: number, mean: number, isOutsideMpi: boolean}} [longest]
 * @property {number[]} [sent] Messages in each class of size.
 * @property {number[]} [received]
 * @property {Series} [steps]
 *
 * @typedef {object} Column
 * @property {string} name
 * @property {string} unit A key of `formats`.
 * @property {boolean} [isEstimate]
 * @property {(number | null)[]} values
 *
 * @typedef {object} Rows Each array has an entry per row, and a row comes after its parent. Times are in ns.
 * @property {number[]} depth
 * @property {number[]} region
 * @property {number[]} sum The time, summed over the ranks.
 * @property {number[]} mark 1 for an estimate, 2 if irregular.
 * @property {Column[]} columns Those of the terminal. The share has no values, since it follows from the sum.
 *
 * @typedef {object} Table A view of gptl report, such as the ranks.
 * @property {string} name
 * @property {number} leftOut The number of smaller rows that the page lacks.
 * @property {{name: string, unit: string, values: Cell[]}[]} columns
 * @property {string[]} notes
 * @typedef {number | null | string | [number, string]} Cell A path is its row and its text.
 *
 * @typedef {{kind: string, isCause: boolean, text: string, region?: string, rank?: number}} Finding
 *
 * @typedef {object} Data
 * @property {string} command
 * @property {number} whole
 * @property {number} ranks
 * @property {boolean} hasTree A profile that was read from timing.summary has none.
 * @property {string[]} opening The lines with which gptl report opens: the headline, the findings and the rest.
 * @property {string[]} afterFindings Lines in columns, such as the efficiency tree.
 * @property {Finding[]} findings
 * @property {Table[]} tables
 * @property {Series} [steps]
 * @property {{hue: number, hasWallTime: boolean, isMpi: boolean}[]} kinds
 * @property {Region[]} regions
 * @property {Rows} paths
 * @property {Rows} flat A row for each region.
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

/** @param {number} path */
function regionOf(path) {
  return data.regions[data.paths.region[path]];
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

/** @type {Record<string, (value: number) => string>} */
const formats = {
  count: number,
  time: duration,
  bytes: size,
  share: (part) => `${(100 * part).toFixed(1)}%`,
  rank: String,
  ranks: (count) => `${count}/${data.ranks}`,
};

/**
 * @param {string} unit
 * @param {number | null} value
 */
function formatIn(unit, value) {
  return value === null ? "-" : formats[unit](value);
}
