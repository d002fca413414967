// Makes the package's JavaScript: plain ES modules that import nothing but one another and melonJS.
import { fileURLToPath } from "node:url";
import { build } from "rolldown";

await build({
  cwd: fileURLToPath(new URL("..", import.meta.url)),
  input: { index: "src/index.ts", melonjs: "src/melonjs/index.ts", presets: "src/generated/presets.ts" },
  external: ["melonjs"],
  transform: { target: "es2022" },
  // Games look things up by their class's name.
  output: { dir: "dist", format: "es", chunkFileNames: "[name].js", minify: true, keepNames: true, comments: false },
});
