// Compiles the crate to build/wasm: the module, its JavaScript glue and their types.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { output, run, runPackage, say } from "./shell.mjs";
import { cargoHome, WASM_TARGET } from "./toolchain.mjs";

export const WASM = "build/wasm/oddsmith_bg.wasm";
const STAMP = "build/wasm/source.sha256";
/** No more than Safari 16.4 has. */
const FEATURES = [
  "mutable-globals",
  "simd",
  "bulk-memory",
  "bulk-memory-opt",
  "call-indirect-overlong",
  "nontrapping-float-to-int",
  "sign-ext",
  "reference-types",
  "multivalue",
];

export function buildWasm() {
  say("Compiling the maths to WebAssembly");
  // Keeps this machine's folders out of panic messages. RUSTFLAGS would replace the flags that turn on SIMD.
  const remap = `target.${WASM_TARGET}.rustflags=${JSON.stringify([`--remap-path-prefix=${cargoHome}=cargo`])}`;
  const crate = ["--lib", "--crate-type", "cdylib", "--features", "wasm"];
  run("cargo", ["rustc", "--release", "--locked", "--target", WASM_TARGET, "--config", remap, ...crate], {
    RUSTFLAGS: undefined,
  });

  const { target_directory } = JSON.parse(output("cargo", ["metadata", "--format-version=1", "--no-deps"]));
  const compiled = join(target_directory, WASM_TARGET, "release", "oddsmith.wasm");
  const stamp = createHash("sha256")
    .update(readFileSync(compiled))
    .update(readFileSync(new URL(import.meta.url)))
    .digest("hex");
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === stamp) return;

  say("Binding and optimising it");
  // js/guarded.ts calls the reset function after a trap.
  const glue = ["--target", "web", "--omit-default-module-path", "--experimental-reset-state-function"];
  run("wasm-bindgen", [compiled, ...glue, "--out-dir", "build/wasm"]);
  // These describe the raw exports, where the build imports the file as bytes.
  rmSync(`${WASM}.d.ts`);
  // Rust must let a count be absent, for the questions that seek it, but no battle can do without.
  const types = "build/wasm/oddsmith.d.ts";
  writeFileSync(types, readFileSync(types, "utf8").replace(/(export interface Unit \{[\s\S]*? count)\?/, "$1"));
  const features = ["--mvp-features", ...FEATURES.map((feature) => `--enable-${feature}`)];
  // The compiler has done the inlining. Like functions compress better side by side.
  const passes = ["--skip-pass=inlining-optimizing", "-Os", "--reorder-functions-by-name"];
  runPackage("binaryen/bin/wasm-opt", [WASM, ...passes, ...features, "--output", WASM]);
  writeFileSync(STAMP, stamp);
}
