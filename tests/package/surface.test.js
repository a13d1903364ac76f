// What released programs and stored data rely on. A change here needs a good reason.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { importSource } from "../support/source.js";

const read = (name) => readFileSync(`tests/package/snapshots/${name}`, "utf8");

for (const name of ["index.d.ts", "elements.d.ts"]) {
  test(`${name} matches its snapshot`, () => {
    const built = readFileSync(`dist/package/${name}`, "utf8");
    if (process.env.UPDATE_SNAPSHOTS) writeFileSync(`tests/package/snapshots/${name}`, built);
    assert.equal(built, read(name), "If the change is meant, run the tests with UPDATE_SNAPSHOTS=1");
  });
}

test("links of format 1 still open", async () => {
  const { decodeLink } = await importSource("www/page/link.ts");
  for (const [link, state] of Object.entries(JSON.parse(read("links-1.json"))))
    assert.deepEqual(decodeLink(link), { ...state, document: state.input });
});
