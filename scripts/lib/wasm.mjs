// Compiles the crate to build/wasm: two modules, their JavaScript glue and their types.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { output, run, runPackage, say } from "./shell.mjs";
import { cargoHome, WASM_TARGET } from "./toolchain.mjs";

/** By the name of its files: the crate's feature and profile for each module. Attacks are apart, so that each embed stays small. */
export const MODULES = { oddsmith: "battles", "oddsmith-attack": "attacks" };

/** @param {string} name */
export const wasmOf = (name) => `build/wasm/${name}_bg.wasm`;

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
  for (const [name, feature] of Object.entries(MODULES)) buildModule(name, feature);
}

/** @param {string} name @param {string} feature */
function buildModule(name, feature) {
  say(`Compiling ${feature} to WebAssembly`);
  const [wasm, stampFile] = [wasmOf(name), `build/wasm/${name}.sha256`];
  // Keeps this machine's folders out of panic messages. RUSTFLAGS would replace the flags that turn on SIMD.
  const remap = `target.${WASM_TARGET}.rustflags=${JSON.stringify([`--remap-path-prefix=${cargoHome}=cargo`])}`;
  const crate = ["--lib", "--crate-type", "cdylib", "--features", feature];
  const profile = ["--profile", feature];
  run("cargo", ["rustc", ...profile, "--locked", "--target", WASM_TARGET, "--config", remap, ...crate], {
    RUSTFLAGS: undefined,
  });

  const { target_directory } = JSON.parse(output("cargo", ["metadata", "--format-version=1", "--no-deps"]));
  const compiled = join(target_directory, WASM_TARGET, feature, "oddsmith.wasm");
  const stamp = createHash("sha256")
    .update(readFileSync(compiled))
    .update(readFileSync(new URL(import.meta.url)))
    .digest("hex");
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return;

  say("Binding and optimising it");
  // js/guard.ts calls the reset function after a trap.
  const glue = ["--target", "web", "--omit-default-module-path", "--experimental-reset-state-function"];
  run("wasm-bindgen", [compiled, ...glue, "--out-dir", "build/wasm", "--out-name", name]);
  // These describe the raw exports, where the build imports the file as bytes.
  rmSync(`${wasm}.d.ts`);
  // Rust must let a count be absent, for the questions that seek it, but no battle can do without.
  const types = `build/wasm/${name}.d.ts`;
  writeFileSync(types, readFileSync(types, "utf8").replace(/(export interface Unit \{[\s\S]*? count)\?/, "$1"));
  const features = ["--mvp-features", ...FEATURES.map((feature) => `--enable-${feature}`)];
  const passes = [
    // The compiler has done the inlining.
    "--skip-pass=inlining-optimizing",
    // These remove repeats that gzip packs better.
    "--skip-pass=local-cse",
    "--skip-pass=merge-similar-functions",
    // Only the far end of the stack is in low memory.
    "--low-memory-unused",
    "--zero-filled-memory",
    "-Oz",
    // Like functions compress better side by side.
    "--reorder-functions-by-name",
  ];
  runPackage("binaryen/bin/wasm-opt", [wasm, ...passes, ...features, "--output", wasm]);
  writeFileSync(stampFile, stamp);
}
