// ESLint only checks that the oldest browsers, which package.json names, can run the pages. Biome does the rest.

import css from "@eslint/css";
import escompat from "eslint-plugin-escompat";
import apis from "./tests/lint/apis.mjs";
import styles from "./tests/lint/css.mjs";

const oldest = { rules: { apis, styles } };

// A browser that ignores these shows a page that still works.
const harmless = [
  "@page",
  "cursor",
  "font-size-adjust",
  "overscroll-behavior-y",
  "resize",
  "scrollbar-width",
  "text-wrap",
];

export default [
  { linterOptions: { reportUnusedDisableDirectives: "error" } },
  {
    files: ["**/static/**/*.js"],
    languageOptions: { ecmaVersion: 2022 },
    plugins: { escompat, oldest },
    rules: { ...escompat.configs["flat/recommended"].rules, "oldest/apis": "error" },
  },
  {
    files: ["**/static/**/*.css"],
    language: "css/css",
    plugins: { css, oldest },
    rules: { "oldest/styles": ["error", { harmless }] },
  },
];
