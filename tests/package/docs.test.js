// Runs the docs' examples. HTML ones run in the browser tests, and Rust ones as doctests.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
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
