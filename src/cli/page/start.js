/* This script fills the top of the page and sets its theme. It comes last, and draws everything. */
/* global data, update, element, make */

(() => {
  const system = matchMedia("(prefers-color-scheme: dark)");

  /** @param {boolean} isDark */
  function setTheme(isDark) {
    document.documentElement.classList.toggle("dark", isDark);
    element("theme").setAttribute("aria-pressed", String(isDark));
    update();
  }

  document.title = `Profile of ${data.command}`;
  element("command").textContent = data.command;
  element("headline").textContent = data.findings[0];
  element("findings").append(...data.findings.slice(1).map((finding) => make("li", finding)));
  element("theme").addEventListener("click", () => setTheme(!document.documentElement.classList.contains("dark")));
  system.addEventListener("change", () => setTheme(system.matches));
  setTheme(system.matches);
})();
