import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
  js.configs.recommended,
  {
    files: ["mwif_pbem/page/**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: "error",
      // Other people's text stays text.
      "no-restricted-syntax": [
        "error",
        "JSXAttribute[name.name='dangerouslySetInnerHTML']",
        "MemberExpression[property.name=/^(inner|outer)HTML$/]",
      ],
    },
  },
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  // Some of a test's functions run in the page.
  { files: ["tests/{app,windows}/**/*.js"], languageOptions: { globals: globals.browser } },
);
