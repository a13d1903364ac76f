// Real panics and traps, brought about from outside, since no input is known to cause one.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

const instances = [];
/** Runs once, the next time that the wasm hands JavaScript the key "win". */
let onWinKey;

// The package keeps its instance to itself, so this catches each on the way in.
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(module, imports) {
    super(module, Object.fromEntries(Object.entries(imports).map(([name, group]) => [name, watched(group)])));
    if (this.exports.duel) instances.push(this.exports);
  }
};

function watched(functions) {
  const watch =
    (call) =>
    (...args) => {
      const [result, action] = [call(...args), onWinKey];
      if (result === "win" && action) {
        onWinKey = undefined;
        action();
      }
      return result;
    };
  return Object.fromEntries(Object.entries(functions).map(([name, call]) => [name, watch(call)]));
}

const { duel } = await import("oddsmith");

const DUEL = { n: 1, m: 3, p: 0.5, q: 0.5 };
const INTERNAL = { code: "internal", field: "", messageId: "internal", values: {}, message: /a bug in Oddsmith/ };
const isTrap = ({ cause }) => cause instanceof WebAssembly.RuntimeError;
/** Every pointer in the memory then points outside it. */
const wreck = ({ memory }) => new Uint8Array(memory.buffer).fill(255);

// This comes first, since an instance makes each key only once.
test("a panic prints its message and throws, and the next call works", (context) => {
  const printed = context.mock.method(console, "error", () => {});
  // The second time is in the fresh instance, which needs the hook too.
  for (const times of [1, 2]) {
    // serde-wasm-bindgen makes a key while its cache is borrowed, so a call from there borrows it twice.
    onWinKey = () => instances.at(-1).duel(DUEL);
    assert.throws(() => duel(DUEL), INTERNAL);
    assert.equal(printed.mock.callCount(), times);
    assert.match(printed.mock.calls.at(-1).arguments[0], /panicked at .*\n.*already borrowed/);
  }
  assert.equal(duel(DUEL).win, 0.25);
});

test("a trap is the error's cause, and the next call gets a fresh instance", () => {
  const before = instances.length;
  wreck(instances.at(-1));
  assert.throws(() => duel(DUEL), isTrap);
  assert.equal(duel(DUEL).win, 0.25);
  assert.equal(duel(DUEL).win, 0.25);
  assert.equal(instances.length, before + 1);
});

test("a refusal keeps the instance", () => {
  const before = instances.length;
  assert.throws(() => duel({ ...DUEL, p: 2 }), { code: "invalid-input" });
  assert.throws(() => duel({ ...DUEL, p: "1".repeat(1e7) }), { code: "too-large" });
  duel(DUEL);
  assert.equal(instances.length, before);
});

test("the command says that running out of memory is its own fault", () => {
  const { status, stderr } = spawnSync(process.execPath, ["--wasm-max-mem-pages=64", "dist/package/cli.js"], {
    input: "1 1 0.5 0.5\n".repeat(1e6),
    encoding: "utf8",
  });
  assert.equal(status, 1);
  assert.match(stderr, /^oddsmith: this is a bug in Oddsmith/m);
});
