import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build"] },
  js.configs.recommended,
  { files: ["src/cli/page/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  // These drive a browser, and also hold functions that run in the page.
  { files: ["**/*.cjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
