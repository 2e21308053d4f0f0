/* This script finds regions by a part of their names or by a glob, and steps through the matches. */
/* global data, state, update, onUpdate, matchingPaths, element */

(() => {
  const search = /** @type {HTMLInputElement} */ (element("search"));

  /**
   * Returns the pieces between a glob's stars, as regular expressions.
   * @param {string} glob
   */
  function piecesOf(glob) {
    const pieces = [""];
    for (const [token, not, set] of glob.matchAll(/\[(!?)([\w-]+)\]|[^]/g)) {
      if (token === "*") pieces.push("");
      else if (set) pieces[pieces.length - 1] += `[${not ? "^" : ""}${set}]`;
      else pieces[pieces.length - 1] += token === "?" ? "." : token.replace(/[\\^$.+()[\]{}|]/, "\\$&");
    }
    return pieces;
  }

  /**
   * As in gptl report --match, a glob must fit the whole name.
   * @param {string} wanted
   */
  function matchesOf(wanted) {
    // Each star but the last takes as little as it can and never goes back, so many stars stay fast.
    const source = piecesOf(wanted).map((piece, i, all) => (i === 0 ? piece : i + 1 < all.length ? `(?=(.*?${piece}))\\${i}(?:)` : `.*${piece}`));
    let glob = /(?!)/;
    try {
      glob = new RegExp(`^${source.join("")}$`);
    } catch {
      // A set such as [z-a] fits nothing.
    }
    return data.regions.map(({ name }) => name.toLowerCase().includes(wanted) || glob.test(name.toLowerCase()));
  }

  /** @param {number} direction 0 stays at the chosen path if that matches. */
  function step(direction) {
    const paths = matchingPaths();
    const position = paths.indexOf(state.chosen);
    if (paths.length) update({ chosen: paths[position < 0 ? 0 : (position + direction + paths.length) % paths.length] }, { isSmallStep: true });
  }

  search.addEventListener("input", () => {
    update({ matches: search.value ? matchesOf(search.value.toLowerCase()) : null });
    step(0);
  });
  search.addEventListener("keydown", (event) => event.key === "Enter" && step(event.shiftKey ? -1 : 1));
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === search) return;
    event.preventDefault();
    search.focus();
  });
  onUpdate(() => {
    const paths = state.matches ? matchingPaths() : [];
    const position = paths.indexOf(state.chosen);
    element("matches").textContent = !state.matches ? "" : position < 0 ? `${paths.length} match(es)` : `${position + 1} of ${paths.length}`;
  });
})();
