import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // A television of 2021 cannot parse anything newer, such as `?.`. It does have `BigInt`.
    languageOptions: { ecmaVersion: 2019, globals: { ...globals.browser, ...globals.es2020 } },
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-syntax": [
        "error",
        ...[
          "ImportDefaultSpecifier, ImportNamespaceSpecifier, ExportDefaultDeclaration, ExportSpecifier",
          "ExportNamedDeclaration > VariableDeclaration[declarations.length>1]",
          "ExportNamedDeclaration > VariableDeclaration[kind='let']",
          "ExportNamedDeclaration > VariableDeclaration > VariableDeclarator[id.type!='Identifier']",
        ].map((selector) => ({ selector, message: "page_files.py cannot join this." })),
      ],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names and chat stay text.",
        })),
      ],
    },
  },
];
