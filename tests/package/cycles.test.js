import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { cyclesIn } from "../support/cycles.js";

/** Imports and re-exports, of types too, which a bundler's own list would leave out. */
const RELATIVE_IMPORT = /\b(?:from |import ?\(?)"(\.[^"]+\.ts)"/g;

test("no import cycle joins the files of js and www", () => {
  const importsOf = (file) =>
    [...readFileSync(file, "utf8").matchAll(RELATIVE_IMPORT)].map(([, path]) => join(dirname(file), path));
  const files = ["js", "www"].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  );
  const sources = files.filter((file) => file.endsWith(".ts"));
  assert.deepEqual(cyclesIn(new Map(sources.map((file) => [file, importsOf(file)]))), []);
});
