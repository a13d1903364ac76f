// The source's folders form layers, so no import can close a cycle between them.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const LAYERS = ["error", "input", "dice", "duel", "wager", "plan", "rules", "engine", "ask", "wasm"];
const filesIn = (folder) => readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());

test("a folder of the crate uses only those before it", () => {
  assert.deepEqual(readdirSync("src").sort(), [...LAYERS, "lib.rs"].sort());
  for (const [place, layer] of LAYERS.entries()) {
    for (const file of readdirSync(`src/${layer}`, { recursive: true }).filter((name) => name.endsWith(".rs"))) {
      const used = [...readFileSync(`src/${layer}/${file}`, "utf8").matchAll(/crate::(\w+)::/g)].map(
        (match) => match[1],
      );
      assert.deepEqual(
        used.filter((name) => LAYERS.indexOf(name) > place),
        [],
        `${layer}/${file}`,
      );
    }
  }
});

test("the elements have no loose files", () => {
  assert.deepEqual(filesIn("www/elements"), []);
});

test("no faction's or card's name is in the code", async () => {
  const { games } = await import("oddsmith");
  const ids = games().flatMap(({ factions = [], effects = [] }) => [...factions, ...effects].map(({ id }) => id));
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
