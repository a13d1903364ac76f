// Compiles the crate to build/wasm: the module, its JavaScript glue and their types.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { output, run, say } from "./shell.mjs";
import { cargoHome, WASM_TARGET } from "./toolchain.mjs";

export const WASM = "build/wasm/oddsmith_bg.wasm";
export const PACKED_WASM = "build/wasm/elements.wasm.lzma";
const STAMP = "build/wasm/source.sha256";

export async function buildWasm() {
  say("Compiling the maths to WebAssembly");
  // Keeps this machine's folders out of panic messages. RUSTFLAGS would replace the flags that turn on SIMD.
  const remap = `target.${WASM_TARGET}.rustflags=${JSON.stringify([`--remap-path-prefix=${cargoHome}=cargo`])}`;
  const crate = ["--lib", "--crate-type", "cdylib", "--features", "wasm"];
  // The standard library asks for more inlining than pays: this takes 3 KB off the download, and no speed.
  const inlining = ["--", "-C", "llvm-args=-inlinehint-threshold=120"];
  run("cargo", ["rustc", "--release", "--locked", "--target", WASM_TARGET, "--config", remap, ...crate, ...inlining], {
    RUSTFLAGS: undefined,
  });

  const { target_directory } = JSON.parse(output("cargo", ["metadata", "--format-version=1", "--no-deps"]));
  const compiled = join(target_directory, WASM_TARGET, "release", "oddsmith.wasm");
  const stamp = createHash("sha256")
    .update(readFileSync(compiled))
    .update(readFileSync(new URL(import.meta.url)))
    .update(readFileSync(new URL("shrink.mjs", import.meta.url)))
    .digest("hex");
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === stamp) return;

  say("Binding and optimising it");
  run("wasm-bindgen", [compiled, "--target", "web", "--omit-default-module-path", "--out-dir", "build/wasm"]);
  // These describe the raw exports, where the build imports the file as bytes.
  rmSync(`${WASM}.d.ts`);
  // Rust must let a count be absent, for the questions that seek it, but no battle can do without.
  const types = "build/wasm/oddsmith.d.ts";
  writeFileSync(types, readFileSync(types, "utf8").replace(/(export interface Unit \{[\s\S]*? count)\?/, "$1"));
  // This needs the npm packages, which may only just have been installed.
  (await import("./shrink.mjs")).shrink(WASM, PACKED_WASM);
  writeFileSync(STAMP, stamp);
}
