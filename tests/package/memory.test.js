import assert from "node:assert/strict";
import { test } from "node:test";
import { army, plain } from "../support/battles.js";

// The package keeps its instance to itself, so this catches it on the way in.
let wasm;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    wasm = this.exports;
  }
};
const { battle, duel, duelText, wagerLedger, winMap } = await import("oddsmith");

test("a hundred thousand calls, half of them failing, do not grow the memory", () => {
  const working = [
    () => duel({ n: 3, m: 4, p: "1/2", q: 0.4 }),
    () => battle({ game: "axis-allies-1942", attacker: army({ submarine: 1 }), defender: army({ cruiser: 1 }) }),
    () => winMap({ attacker: plain(2, 0.5), defender: plain(2, 0.5) }),
    () => duelText("1 1 0.5 0.5"),
    () => wagerLedger({ guesserFunds: 10, setterFunds: 10, bets: [5] }),
  ];
  const failing = [
    () => duel({ n: 3, m: 4, p: "x", q: 0.4 }),
    () => duel(new Proxy({ n: 1 }, { get: () => assert.fail() })),
    () => duel(new Proxy({}, { ownKeys: () => assert.fail() })),
    () =>
      duel({
        get n() {
          return assert.fail();
        },
      }),
    () => battle({ attacker: { units: Object.defineProperty([], 0, { get: () => assert.fail() }) } }),
    () => battle({ attacker: plain(2, 0.5), defender: plain(9999, 0.5) }),
    () => battle({ game: "risk", attacker: army({ tank: 1 }), defender: army({}) }),
    () => duelText("1 1 0.5 x"),
  ];
  const sizeAfter = (calls) => {
    for (let done = 0; done < calls; done += working.length + failing.length) {
      for (const call of working) call();
      for (const call of failing) assert.throws(call, { code: /./ });
    }
    const tables = Object.values(wasm).filter((value) => value instanceof WebAssembly.Table);
    return [wasm.memory.buffer.byteLength, ...tables.map(({ length }) => length)];
  };
  assert.deepEqual(sizeAfter(100), sizeAfter(100_000));
});
