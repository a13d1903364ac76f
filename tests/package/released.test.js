// The first release's own results, for battles that use each of its mechanics and that no correction touches.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as oddsmith from "oddsmith";
import { assertClose } from "../support/battles.js";

const read = (name) => JSON.parse(readFileSync(`tests/package/snapshots/${name}.json`, "utf8"));
const FORMAT_1 = read("games-1");

for (const { name, battle, calls } of read("results-1")) {
  test(`${name}: as released, built in and as a rule set of format 1`, () => {
    for (const game of [battle.game, ...FORMAT_1.filter(({ id }) => id === battle.game)]) {
      for (const [call, args, released] of calls) {
        const result = Reflect.get(oddsmith, call)({ ...battle, game }, ...args);
        if (released === null) assert.equal(result, null);
        else assertClose(result, released, 1e-10, call);
      }
    }
  });
}

test("the games that it had keep their places, their rows and every key", () => {
  const kept = (now, then, path) => {
    if (typeof then !== "object") return assert.equal(now, then, path);
    const longer = Array.isArray(then) && typeof then[0] === "string";
    if (longer)
      assert.deepEqual(
        now.filter((name) => then.includes(name)),
        then,
        path,
      );
    else for (const key of Object.keys(then)) kept(now[key], then[key], `${path}.${key}`);
  };
  for (const [index, { formatVersion, ...game }] of read("games-1").entries())
    kept(oddsmith.games()[index], game, game.id);
});
