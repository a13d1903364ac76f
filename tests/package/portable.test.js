import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

test("the package imports without Buffer and Uint8Array.fromBase64, as in Safari 16.4", async (context) => {
  const { Buffer } = globalThis;
  context.after(() => Object.assign(globalThis, { Buffer }));
  delete globalThis.Buffer;
  delete Uint8Array.fromBase64;
  const { duel } = await import("oddsmith");
  assert.equal(duel({ n: 1, m: 3, p: 0.5, q: 0.5 }).win, 0.25);
});

test("the modules use no feature of WebAssembly that Safari 16.4 lacks", () => {
  const known =
    "bulk-memory bulk-memory-opt call-indirect-overlong multivalue mutable-globals nontrapping-fptoint reference-types sign-ext simd128";
  for (const name of ["oddsmith-duel", "oddsmith", "oddsmith-attack"]) {
    const module = new WebAssembly.Module(readFileSync(`dist/package/${name}.wasm`));
    const [section] = WebAssembly.Module.customSections(module, "target_features");
    const used = new TextDecoder().decode(section).match(/[a-z][\w-]+/g);
    assert.deepEqual(
      used.filter((feature) => !known.split(" ").includes(feature)),
      [],
    );
  }
});
