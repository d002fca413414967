// Cuts the engine's WebAssembly into the package's two downloads, and shrinks each: `node split.js PROGRAM.wasm`.
// Both keep every address and table index, which lets the second run in the memory of the first.
import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";
import { fromColumns, toColumns } from "../src/columns.js";
import { withFewerNames } from "./glsl.js";
import { scrub } from "./scrub.js";

const SOFTWARE = "draw_in_software";
const PANICS = /panicking|_fail(ed)?(17h|$)|handle_alloc_error|capacity_overflow|panic_/;
const DEBUG_FORMATS = /Debug(\$GT\$)?3fmt/;
/** A mangled name has `f` for `f32`, and `d` for `f64`. */
const FLOAT_FORMATS = /^_RNvX.*3fmt5float([fd])Nt\w+(7Display|8LowerExp)3fmt$/;
const FLOAT_PARSER = /^_RNvX.*7dec2fltdNt\w+7FromStr8from_str$/;
/** @type {Record<string, string>} */
const PRINTERS = { f: "print_f32", d: "print_f64" };
const { MutableGlobals, NontrappingFPToInt, SIMD128, BulkMemory, BulkMemoryOpt, SignExt } = binaryen.Features;
const FEATURES = MutableGlobals | NontrappingFPToInt | SIMD128 | BulkMemory | BulkMemoryOpt | SignExt;
const generated = new URL("../src/generated/", import.meta.url);

/**
 * A panic traps either way, and nobody would see its message. Only those messages use `Debug`, which brings much code.
 * Floats are printed and parsed by `decimals.rs`.
 *
 * @type {(program: Buffer) => Buffer}
 */
function withStubs(program) {
  const module = binaryen.readBinary(program);
  const { i32, none } = binaryen;
  /** @type {(count: number) => number[]} */
  const forwarded = (count) => Array.from({ length: count }, (_, index) => module.local.get(index, i32));
  module.setFeatures(FEATURES);
  for (let index = module.getNumFunctions(); index-- > 0; ) {
    const { name, params, results } = binaryen.getFunctionInfo(module.getFunctionByIndex(index));
    const float = FLOAT_FORMATS.exec(name)?.[1];
    let body;
    if (PANICS.test(name) && results === none) body = module.unreachable();
    else if (DEBUG_FORMATS.test(name) && results === i32) body = module.i32.const(0);
    else if (float) body = module.call(PRINTERS[float], forwarded(2), i32);
    else if (FLOAT_PARSER.test(name)) body = module.call("parse_f64", forwarded(3), none);
    else continue;
    module.removeFunction(name);
    module.addFunction(name, params, results, [], body);
  }
  for (const name of [...Object.values(PRINTERS), "parse_f64"]) module.removeExport(name);
  module.runPasses(["remove-unused-module-elements"]);
  return Buffer.from(module.emitBinary());
}

/** @type {(program: Buffer, keeps: (exported: string) => boolean) => binaryen.Module} */
function cut(program, keeps) {
  const module = binaryen.readBinary(program);
  module.setFeatures(FEATURES);
  for (let index = module.getNumExports(); index-- > 0; ) {
    const { name } = binaryen.getExportInfo(module.getExportByIndex(index));
    if (!keeps(name)) module.removeExport(name);
  }
  module.optimize();
  // Like functions compress better side by side, and no browser heeds an alignment.
  module.runPasses(["reorder-functions-by-name", "dealign", "strip-producers", "strip-target-features"]);
  return module;
}

/** @type {(name: string, program: Uint8Array) => void} */
function write(name, program) {
  const parted = toColumns(program);
  if (!WebAssembly.validate(fromColumns(parted)) || Buffer.compare(fromColumns(parted), program) !== 0) {
    throw new Error(`${name} is no longer valid WebAssembly`);
  }
  writeFileSync(new URL(`${name}.columns`, generated), parted);
}

binaryen.setOptimizeLevel(2);
binaryen.setShrinkLevel(2);
binaryen.setOneCallerInlineMaxSize(0);
// The stack lies first and grows down, so only its overflow would reach the first kilobyte.
binaryen.setLowMemoryUnused(true);
binaryen.setDebugInfo(true);
const linked = readFileSync(process.argv[2]);
const program = withStubs(linked);
scrub(program, linked, readFileSync(process.argv[2].replace(/wasm$/, "map"), "utf8"));
binaryen.setDebugInfo(Boolean(process.env.KEEP_NAMES));

const engine = cut(program, (name) => name !== SOFTWARE);
// Beside the WGSL that it is made from, it compresses better.
engine.addCustomSection("glsl", Buffer.from(withFewerNames(readFileSync(new URL("glsl.json", generated), "utf8"))));
write("engine", engine.emitBinary());
write("software", cut(program, (name) => name === SOFTWARE).emitBinary());
