import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["test-results"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "one-var": ["error", "never"] } },
  {
    files: ["src/**/*.js"],
    languageOptions: { globals: globals.browser },
    // Text from a file must never become markup.
    rules: { "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }] },
  },
  // Tests and benchmarks hand functions to the browser.
  { files: ["*.js", "tests/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
