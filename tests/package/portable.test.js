import assert from "node:assert/strict";
import { test } from "node:test";

test("the package imports without Buffer and Uint8Array.fromBase64, as in Safari 16.4", async (context) => {
  const { Buffer } = globalThis;
  context.after(() => Object.assign(globalThis, { Buffer }));
  delete globalThis.Buffer;
  delete Uint8Array.fromBase64;
  const { duel } = await import("oddsmith");
  assert.equal(duel({ n: 1, m: 3, p: 0.5, q: 0.5 }).win, 0.25);
});
