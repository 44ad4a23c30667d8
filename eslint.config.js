import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Names come from users: build elements with h() so that they stay text.",
}));

export default [
  { ignores: ["**/target/", "**/.venv/"] },
  js.configs.recommended,
  {
    files: ["src/main/resources/viewer/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-restricted-properties": ["error", ...markup],
      "prefer-const": "error",
    },
  },
  {
    files: ["src/test/{js,clients}/**/*.{js,cjs}", "examples/{node,vda5050}/*.js"],
    languageOptions: { globals: globals.node },
  },
];
