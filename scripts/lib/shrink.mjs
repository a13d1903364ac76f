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
const UNUSED_BY_ELEMENTS = ["duelText", "roundsLeft"];

/** Optimises the module in place, and writes the elements' own copy. @param {string} path @param {string} packedPath */
export function shrink(path, packedPath) {
  const module = binaryen.readBinary(readFileSync(path));
  module.setFeatures(FEATURES.reduce((all, feature) => all | feature));
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const func = module.getFunctionByIndex(index);
    if (PANICS.test(binaryen.getFunctionInfo(func).name))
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
  module.runPasses(["strip-producers", "strip-target-features"]);
  writeFileSync(path, module.emitBinary());

  for (const name of UNUSED_BY_ELEMENTS) module.removeExport(name);
  module.runPasses(["remove-unused-module-elements"]);
  // A fifth smaller than a server's gzip makes it.
  writeFileSync(packedPath, compress(module.emitBinary(), 9));
}
