// Runs the docs' examples. HTML ones run in the browser tests, and Rust ones as doctests.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { battle, games } from "oddsmith";
import { codeBlocks, PAGES } from "../support/docs.js";

for (const page of PAGES) {
  for (const [index, code] of codeBlocks(page, "js").entries()) {
    test(`${page}: example ${index + 1} prints what its comments say`, () => {
      const said = [...code.matchAll(/console\.log\(.*; \/\/ (.*)/g)].map((match) => match[1]);
      const printed = execFileSync(process.execPath, ["--input-type=module"], { input: code, encoding: "utf8" });
      assert.deepEqual(printed.trimEnd().split("\n"), said);
    });
  }

  for (const [index, session] of codeBlocks(page, "console").entries()) {
    test(`${page}: command ${index + 1} prints what it shows`, () => {
      const [command, ...shown] = session.split("\n");
      const [, input, args] = /^\$ (?:echo "(.*)" \| )?npx oddsmith ?(.*)$/.exec(command);
      const line = ["dist/package/cli.js", ...args.split(" ").filter(Boolean)];
      assert.equal(execFileSync(process.execPath, line, { input, encoding: "utf8" }), shown.join("\n"));
    });
  }

  test(`${page}: its links lead somewhere`, () => {
    const links = [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#]+)/g)].map((match) =>
      join(dirname(page), match[1]),
    );
    assert.deepEqual(
      links.filter((path) => !existsSync(path)),
      [],
    );
  });
}

test("docs/rule-sets.md has the keys of every action, and an example that plays", () => {
  const actions = JSON.parse(readFileSync("rule-set.schema.json", "utf8"))
    .$defs.Rule.allOf.flatMap(({ oneOf }) => oneOf)
    .filter(({ properties }) => properties.do);
  const rows = [...readFileSync("docs/rule-sets.md", "utf8").matchAll(/^\| `(\w+)` \|(.*?)\|.*`(\{"when".*\})` \|$/gm)];
  assert.deepEqual(
    rows.map(([, action]) => action).sort(),
    actions.map(({ properties }) => properties.do.const).sort(),
  );
  for (const [, action, keys, example] of rows) {
    const { properties } = actions.find(({ properties }) => properties.do.const === action);
    const listed = [...keys.matchAll(/`(\w+)`/g)].map(([, key]) => key);
    if (action !== "destroy") assert.deepEqual(["do", ...listed].sort(), Object.keys(properties).sort());
    const [id, units] =
      action === "split" ? ["eclipse-2", { cruiser: 1 }] : ["twilight-imperium-4", { destroyer: 1, cruiser: 1 }];
    const game = games().find((game) => game.id === id);
    game.effects.push({ id: "example", name: "Example", rules: [JSON.parse(example)] });
    assert.equal(JSON.parse(example).do, action);
    assert.ok(battle({ game, attacker: { units, effects: ["example"] }, defender: { units } }).attackerWins > 0);
  }
});
