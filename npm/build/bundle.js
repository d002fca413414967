// Makes the package's JavaScript: plain ES modules that import nothing but one another and melonJS.
import { fileURLToPath } from "node:url";
import { build } from "rolldown";

// Games look things up by their class's name.
const keepNames = { class: true, function: false };
const minify = { mangle: { keepNames }, compress: { keepNames } };

await build({
  cwd: fileURLToPath(new URL("..", import.meta.url)),
  input: { index: "src/index.ts", melonjs: "src/melonjs/index.ts", presets: "src/generated/presets.ts" },
  external: ["melonjs"],
  transform: { target: "es2022" },
  output: { dir: "dist", format: "es", chunkFileNames: "[name].js", minify, comments: false },
});
