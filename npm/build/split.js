// Cuts the engine's WebAssembly into the package's two downloads, and shrinks each: `node split.js PROGRAM.wasm`.
// Both keep every address and table index, which lets the second run in the memory of the first.
import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";
import { scrub } from "./scrub.js";

const SOFTWARE = "draw_in_software";
// A panic traps either way, and nobody would see its message.
const PANICS = /panicking|_fail(ed)?(17h|$)|handle_alloc_error|capacity_overflow|panic_/;
const { MutableGlobals, NontrappingFPToInt, SIMD128, BulkMemory, BulkMemoryOpt, SignExt } = binaryen.Features;
const FEATURES = MutableGlobals | NontrappingFPToInt | SIMD128 | BulkMemory | BulkMemoryOpt | SignExt;
const generated = new URL("../src/generated/", import.meta.url);
const program = readFileSync(process.argv[2]);
const powersAt = scrub(program);

/**
 * @param {(exported: string) => boolean} keeps
 * @returns {binaryen.Module}
 */
function cut(keeps) {
  const module = binaryen.readBinary(program);
  module.setFeatures(FEATURES);
  for (let index = module.getNumExports(); index-- > 0; ) {
    const { name } = binaryen.getExportInfo(module.getExportByIndex(index));
    if (!keeps(name)) module.removeExport(name);
  }
  for (let index = module.getNumFunctions(); index-- > 0; ) {
    const { name, params, results } = binaryen.getFunctionInfo(module.getFunctionByIndex(index));
    if (!PANICS.test(name) || results !== binaryen.none) continue;
    module.removeFunction(name);
    module.addFunction(name, params, results, [], module.unreachable());
  }
  module.optimize();
  module.runPasses(["strip-producers", "strip-target-features"]);
  if (!module.validate()) throw new Error("the WebAssembly is no longer valid");
  return module;
}

binaryen.setOptimizeLevel(2);
binaryen.setShrinkLevel(2);
// The stack lies first and grows down, so only its overflow would reach the first kilobyte.
binaryen.setLowMemoryUnused(true);
binaryen.setDebugInfo(Boolean(process.env.KEEP_NAMES));
const engine = cut((name) => name !== SOFTWARE);
// Beside the WGSL that it is made from, it compresses to little.
engine.addCustomSection("glsl", readFileSync(new URL("glsl.json", generated)));
writeFileSync(new URL("addresses.ts", generated), `export const POWERS_OF_FIVE_AT: number = ${powersAt};\n`);
writeFileSync(new URL("engine.wasm", generated), engine.emitBinary());
writeFileSync(new URL("software.wasm", generated), cut((name) => name === SOFTWARE).emitBinary());
