import js from "@eslint/js";
import globals from "globals";
import { readFileSync } from "node:fs";

/** @type {string[]} */
const exempt = JSON.parse(readFileSync("checks/exempt.json", "utf8"));
const generated = [".venv", "meu-curso", "minha-turma", "publicar", "demonstracao", "tests/fixtures"];

export default [
  { ignores: [...exempt, ...generated] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
];
