// Compiles the crate to build/wasm: three modules, their JavaScript glue and their types.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { output, run, say } from "./shell.mjs";
import { cargoHome, WASM_TARGET } from "./toolchain.mjs";

/** By the name of its files: the crate's feature and profile for each module. They are apart, so that each loads only where it is used. */
export const MODULES = { "oddsmith-duel": "duels", oddsmith: "battles", "oddsmith-attack": "attacks" };

/** @param {string} name */
export const wasmOf = (name) => `build/wasm/${name}_bg.wasm`;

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

  say("Binding it");
  // js/guard.ts calls the reset function after a trap.
  const glue = ["--target", "web", "--omit-default-module-path", "--experimental-reset-state-function"];
  const stripped = ["--remove-name-section", "--remove-producers-section"];
  run("wasm-bindgen", [compiled, ...glue, ...stripped, "--out-dir", "build/wasm", "--out-name", name]);
  // These describe the raw exports, where the build imports the file as bytes.
  rmSync(`${wasm}.d.ts`);
  // Rust must let a count be absent, for the questions that seek it, but no battle can do without.
  const types = `build/wasm/${name}.d.ts`;
  writeFileSync(types, readFileSync(types, "utf8").replace(/(export interface Unit \{[\s\S]*? count)\?/, "$1"));
  writeFileSync(stampFile, stamp);
}
