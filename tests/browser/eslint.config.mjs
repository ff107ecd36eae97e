import js from "@eslint/js";
import globals from "globals";

const miniquad = ["wasm_exports", "wasm_memory", "importObject", "resize", "into_sapp_keycode"].map((name) => [name, "readonly"]);

export default [
  { ignores: ["site/gl.js"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...Object.fromEntries(miniquad) } } },
  { files: ["*.mjs"], languageOptions: { globals: globals.node } },
];
