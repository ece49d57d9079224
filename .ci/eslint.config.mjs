import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["src/**/*.js"], languageOptions: { globals: globals.browser } },
  // The browser scripts hold functions that run in the page.
  { files: ["tests/**/*.{cjs,mjs}"], languageOptions: { globals: { ...globals.node, document: "readonly", window: "readonly", getComputedStyle: "readonly" } } },
];
