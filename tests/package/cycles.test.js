import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

/** Imports and re-exports, of types too, which a bundler's own list would leave out. */
const RELATIVE_IMPORT = /\b(?:from |import ?\(?)"(\.[^"]+\.ts)"/g;

test("no import cycle joins the files of js and www", () => {
  const importsOf = (file) =>
    [...readFileSync(file, "utf8").matchAll(RELATIVE_IMPORT)].map(([, path]) => join(dirname(file), path));
  const [seen, cycles] = [new Set(), []];
  const visit = (file, path) => {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].join(" → "));
    if (seen.has(file)) return;
    seen.add(file);
    for (const next of new Set(importsOf(file))) visit(next, [...path, file]);
  };
  for (const folder of ["js", "www"])
    for (const name of readdirSync(folder, { recursive: true }))
      if (name.endsWith(".ts")) visit(join(folder, name), []);
  assert.deepEqual(cycles, []);
});
