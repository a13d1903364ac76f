// Makes the compiled module as small as it will go.
import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";

// Its types are its own source, which does not pass our settings.
const { compress } = await import(String("lzma1"));
const { Features } = binaryen;
/** No more than Safari 16.4 has. */
const FEATURES = [
  Features.MutableGlobals,
  Features.SIMD128,
  Features.BulkMemory,
  Features.BulkMemoryOpt,
  Features.CallIndirectOverlong,
  Features.NontrappingFPToInt,
  Features.SignExt,
  Features.ReferenceTypes,
  Features.Multivalue,
];
/** Each of these ends in a trap, after putting together a message that nobody is shown. */
const PANICS = /^<?(core|alloc|std)\b.*(::panicking::|::panic_|_fail|::capacity_overflow|::handle_(alloc_)?error)/;
/** Only the message of a panic prints a value for debugging. */
const DEBUG_PRINTING = /^<(char|str) as core\S*::fmt::Debug>|::fmt::builders::/;
const UNUSED_BY_ELEMENTS = ["duelText", "roundsLeft"];

/**
 * Blanks the records of where each panic is, which nothing reads once the panics are traps. Each is a pointer to a
 * file's name, its length, a line and a column.
 * @param {Buffer} wasm
 */
function withoutPanicSites(wasm) {
  const module = binaryen.readBinary(wasm);
  const { offset, data } = Reflect.get(module, "getDataSegmentInfo")(module.getDataSegment(".rodata"));
  const constants = wasm.subarray(wasm.indexOf(Buffer.from(data))).subarray(0, data.byteLength);
  const original = Buffer.from(constants);
  for (let at = 0; at + 16 <= original.length; at += 4) {
    const start = original.readUInt32LE(at) - offset;
    const end = start + original.readUInt32LE(at + 4);
    if (start >= 0 && original.toString("latin1", end - 3, end + 1) === ".rs\0")
      constants.fill(0, at, at + 16).fill(0, start, end);
  }
  return wasm;
}

/** Optimises the module in place, and writes the elements' own copy. @param {string} path @param {string} packedPath */
export function shrink(path, packedPath) {
  const module = binaryen.readBinary(withoutPanicSites(readFileSync(path)));
  module.setFeatures(FEATURES.reduce((all, feature) => all | feature));
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const func = module.getFunctionByIndex(index);
    const { name } = binaryen.getFunctionInfo(func);
    if (PANICS.test(name) || DEBUG_PRINTING.test(name))
      Reflect.get(binaryen, "Function").setBody(func, module.unreachable());
  }
  binaryen.setDebugInfo(false);
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(1);
  // The stack comes first in memory, and grows down from 1 MB.
  binaryen.setLowMemoryUnused(true);
  // Small functions compress better than one that they have all been folded into.
  binaryen.setOneCallerInlineMaxSize(0);
  module.optimize();
  module.optimize();
  // By name, like functions stand together, which also compresses better.
  module.runPasses(["reorder-functions-by-name", "strip-producers", "strip-target-features"]);
  writeFileSync(path, module.emitBinary());

  for (const name of UNUSED_BY_ELEMENTS) module.removeExport(name);
  module.runPasses(["remove-unused-module-elements"]);
  // A fifth smaller than a server's gzip makes it.
  writeFileSync(packedPath, compress(module.emitBinary(), 9));
}
