// The crate's folders form layers, and no files depend on each other in a circle.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { crateFiles } from "../support/crate.js";
import { cyclesIn } from "../support/cycles.js";

const LAYERS = "error input dice duel wager attack plan engine mechanics rules scenario ask wasm".split(" ");
const filesIn = (folder) => readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
const crate = crateFiles("src");

test("a folder of the crate uses only those before it", () => {
  assert.deepEqual(readdirSync("src").sort(), [...LAYERS, "lib.rs", "testing.rs"].sort());
  const layerOf = (file) => LAYERS.indexOf(file.split("/")[0]);
  for (const [file, { uses }] of crate)
    for (const used of uses) assert.ok(layerOf(used) <= layerOf(file), `${file} uses ${used}`);
});

test("no files of the crate use each other in a circle", () => {
  assert.ok(crate.get("plan/hit.rs").uses.includes("plan/roster.rs"), "a re-export is followed to its source");
  assert.deepEqual(cyclesIn(new Map([...crate].map(([file, { uses }]) => [file, uses]))), []);
});

test("a type's methods are in its own file, so that its users depend on no other", () => {
  for (const [file, { code }] of crate)
    for (const [, type] of code.matchAll(/^impl(?:<[^>]*>)? (\w+)(?:<[^>]*>)? \{/gm))
      assert.match(code, new RegExp(`(struct|enum) ${type}\\b`), `${file} adds methods to ${type}`);
});

test("the elements have no loose files", () => {
  assert.deepEqual(
    filesIn("www/elements").map(({ name }) => name),
    [],
  );
});

test("no faction's or card's name is in the code", async () => {
  const { games } = await import("oddsmith");
  const unitKeys = games().flatMap(({ units }) => units.flatMap(Object.keys));
  const ids = games()
    .flatMap(({ factions = [], effects = [] }) => [...factions, ...effects].map(({ id }) => id))
    .filter((id) => !unitKeys.includes(id));
  const files = ["src", "js", "www"].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`),
  );
  for (const file of files.filter((name) => /\.(rs|ts)$/.test(name) && !/tests/.test(name))) {
    const code = readFileSync(file, "utf8").replace(/^\s*\/\/.*/gm, "");
    assert.deepEqual(
      ids.filter((id) => new RegExp(`["/]${id}"`).test(code)),
      [],
      file,
    );
  }
});
