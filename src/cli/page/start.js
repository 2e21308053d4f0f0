/* This script sets the page's title and theme. It comes last, and draws everything. */
/* global data, state, update, followAddress, element */

(() => {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const paper = matchMedia("print");
  let isDark = system.matches;

  /** Paper is light, whatever the screen is. */
  function applyTheme() {
    document.documentElement.classList.toggle("dark", isDark && !state.isPrinting);
    element("theme").setAttribute("aria-pressed", String(isDark));
  }

  /**
   * @param {boolean} wantsDark
   * @param {boolean} isPrinting
   */
  function redraw(wantsDark, isPrinting) {
    isDark = wantsDark;
    state.isPrinting = isPrinting;
    applyTheme();
    update();
  }

  document.title = `Profile of ${data.command}`;
  element("command").textContent = data.command;
  element("theme").addEventListener("click", () => redraw(!isDark, false));
  system.addEventListener("change", () => state.isPrinting || redraw(system.matches, false));
  paper.addEventListener("change", () => redraw(isDark, paper.matches));
  addEventListener("beforeprint", () => redraw(isDark, true));
  addEventListener("afterprint", () => redraw(isDark, paper.matches));
  addEventListener("popstate", followAddress);
  state.isPrinting = paper.matches;
  applyTheme();
  followAddress();
})();
