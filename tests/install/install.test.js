// The package as a stranger gets it: in a folder outside the repository.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { buildSync } from "esbuild";
import { codeBlocks } from "../support/docs.js";

const scratch = mkdtempSync(join(tmpdir(), "oddsmith-"));
const app = join(scratch, "app");
const WIN = "duel({ n: 1, m: 3, p: 0.5, q: 0.5 }).win";
const MODULES = ["oddsmith-duel.wasm", "oddsmith.wasm", "oddsmith-attack.wasm"];
let tarball;

function run(cwd, command, args, options) {
  try {
    return execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe", ...options }).trim();
  } catch (error) {
    assert.fail(`${command} ${args.join(" ")}\n${error.stdout}${error.stderr}`);
  }
}

/** On Windows `npm` is a batch file, so this starts the script that is running the tests. */
function npm(cwd, args, options) {
  assert.ok(process.env.npm_execpath, "Run these tests with: npm test -- install");
  return run(cwd, process.execPath, [process.env.npm_execpath, ...args], options);
}

/** Runs a command of an installed package. */
function tool(cwd, name, command, args) {
  const { bin } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8"));
  return run(cwd, process.execPath, [resolve("node_modules", name, bin[command] ?? bin), ...args]);
}

function install(folder, source, options) {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  npm(folder, ["install", "--allow-git=root", source], options);
}

function runFile(name, source, folder = app) {
  writeFileSync(join(folder, name), source);
  return run(folder, process.execPath, [name]);
}

before(() => {
  npm(".", ["pack", "--ignore-scripts", "--pack-destination", scratch]);
  tarball = join(scratch, readdirSync(scratch)[0]);
  install(app, tarball);
});
after(() => rmSync(scratch, { recursive: true }));

test("import and require work with no set-up and no dependency", () => {
  assert.equal(runFile("a.mjs", `import { duel } from "oddsmith"; console.log(${WIN})`), "0.25");
  assert.equal(runFile("a.cjs", `const { duel } = require("oddsmith"); console.log(${WIN})`), "0.25");
  assert.deepEqual(Object.keys(JSON.parse(readFileSync(join(app, "package-lock.json"))).packages), [
    "",
    "node_modules/oddsmith",
  ]);
});

test("the elements are safe to import on a server", () => {
  assert.equal(runFile("b.mjs", 'import "oddsmith/elements"; console.log(typeof customElements)'), "undefined");
});

function compile(source, lib, file = "c.ts") {
  writeFileSync(join(app, file), source);
  const flags = ["--strict", "--exactOptionalPropertyTypes", "--noEmit", "--module", "nodenext", "--lib", lib];
  tool(app, "typescript", "tsc", [...flags, "--jsx", "react-jsx", file]);
}

test("what runs compiles: a constant battle, a JSON rule set and an undefined key; a unit needs its count", () => {
  cpSync("docs/examples/dungeon.json", join(app, "game.json"));
  compile(
    `import { battle, bestArmy, campaign, unitsNeeded } from "oddsmith";
    import game from "./game.json" with { type: "json" };
    const side = { units: [{ type: "knight", count: 1 }], order: "listed" } as const;
    const fixed = { game, attacker: side, defender: side, then: [{ kind: "wave", attacker: side }] } as const;
    campaign(fixed);
    unitsNeeded(fixed, { unit: { type: "mage" }, target: 0.5, side: undefined });
    bestArmy(fixed, { from: [{ type: "mage", most: undefined }], budget: 9 });
    battle({ game, theatre: undefined, attacker: { ...side, retreat: { afterRound: undefined } }, defender: side });
    // @ts-expect-error
    battle({ game, attacker: { units: [{ type: "knight" }] }, defender: side });`,
    "es2022",
  );
});

test("where bytes cannot be compiled, as in Cloudflare Workers, it imports the wasm as a module", () => {
  const contents = `import("oddsmith").then(({ duel }) => console.log(${WIN}))`;
  const [{ text }] = buildSync({
    stdin: { contents, resolveDir: app },
    bundle: true,
    conditions: ["workerd"],
    external: ["*.wasm"],
    format: "cjs",
    write: false,
  }).outputFiles;
  const host = `const modules = Object.fromEntries(${JSON.stringify(MODULES)}.map((name) =>
      [name, new WebAssembly.Module(require("fs").readFileSync(require.resolve("oddsmith/" + name)))]));
    require.extensions[".wasm"] = (module, path) => { module.exports = modules[require("path").basename(path)]; };
    WebAssembly.Module = new Proxy(WebAssembly.Module, { construct() { throw new Error("no compiling"); } });`;
  for (const name of MODULES) writeFileSync(join(app, name), "");
  assert.equal(runFile("e.cjs", `${host}\n${text}`), "0.25");
});

test("strict TypeScript takes right calls and refuses wrong ones, with or without the DOM", () => {
  compile(
    `import { type Battle, battle, duel, type OddsmithError, stakeNeeded, winMap } from "oddsmith";
    const input: Battle = { attacker: { units: [{ count: 1, hit: "1/6" }] }, defender: { units: [] } };
    export const all: [number[], Float64Array, OddsmithError["code"]] = [battle(input).attacker.survivors, winMap(input).attackerWins, "too-large"];
    // @ts-expect-error
    duel({ n: 1, m: 1, p: 1 });
    // @ts-expect-error
    export const stake: number = stakeNeeded({ m: 1, p: 1, q: 1 }, 1);`,
    "es2022",
  );
  compile(
    `import "oddsmith/elements";
    const element = document.createElement("oddsmith-duel");
    element.n = 3;
    element.addEventListener("oddsmith-result", ({ detail }) => detail.result.win.toFixed());
    // @ts-expect-error
    element.addEventListener("oddsmith-result", ({ detail }) => detail.result.attackerWins);`,
    "es2022,dom",
  );
});

test("with a built-in game's id, a misspelt key does not compile, but text from a user does", () => {
  for (const name of ["x-wing", "oath", "root", "age-of-sigmar"])
    cpSync(`docs/examples/${name}.json`, join(app, `${name}.json`));
  compile(
    `import { attack, attackGames, battle, bestArmy, bestDice, bestSplit, campaign, type Given, type Battle, games, type NameIn, OddsmithError } from "oddsmith";
    ${["x-wing", "oath", "root", "age-of-sigmar"].map((name, place) => `import own${place} from "./${name}.json" with { type: "json" }; attack({ game: own${place}, weapons: [{ any: 1 }] });`).join("\n")}
    declare const [text, counts]: [string, Record<string, number>];
    const defender = { units: { infantry: 2 } };
    battle({ game: "axis-allies-1942", theatre: text, attacker: { units: counts, effects: [text] }, defender });
    battle({ game: text, attacker: { units: { any: 1 } }, defender });
    battle({ game: games()[0], attacker: { units: { any: 1 } }, defender: { units: [{ type: text, count: 1 }] } });
    const kept: Given<Battle, "risk"> = { game: "risk", attacker: { units: { army: 1 } }, defender: { units: {} } };
    battle(kept);
    export const names: [NameIn<"twilight-imperium-4", "faction">, NameIn<"war-of-the-ring", "theatre">] = ["sardakk", "siege"];
    // @ts-expect-error
    battle({ game: "axis-allies-1942", attacker: { units: { infantry: 1, tnak: 1 } }, defender });
    // @ts-expect-error
    campaign({ game: "axis-allies-1942", attacker: defender, defender, then: [{ kind: "wave", attacker: { units: { tank: 1, army: 1 } } }] });
    // @ts-expect-error
    bestArmy({ game: "axis-allies-1942", attacker: defender, defender }, { budget: 9, from: { tank: 1, tnak: 2 } });
    // @ts-expect-error
    bestSplit({ game: "risk", pool: { army: 1, armie: 2 }, fronts: [] });
    export const mean: number = attack({ game: "memoir-44", weapons: [{ dice: 2 }], target: { type: text } }).expected.flags;
    attack({ game: text, weapons: [{ any: "D6" }], goal: { [text]: { atLeast: 1 } } }).totals[text];
    attack({ game: attackGames()[0]!, weapons: [] });
    // @ts-expect-error
    attack({ game: "star-wars-legion", weapons: [{ aim: 1, peirce: 1 }] });
    // @ts-expect-error
    bestDice({ game: "arcs", goal: { hits: {}, damage: { atLeast: 1 } } }, { dice: 2 });
    export const fieldOf = (error: unknown): string => (error instanceof OddsmithError ? error.field : "");`,
    "es2022",
  );
});

test("the README's program compiles and runs", () => {
  const [program] = codeBlocks("README.md", "js");
  compile(program, "es2022,dom");
  assert.equal(runFile("f.mjs", program), [...program.matchAll(/; \/\/ (.*)/g)].map(([, said]) => said).join("\n"));
});

test("the elements have types in JSX and in Vue", () => {
  const links = ["@types", "vue"].map((name) => [resolve("node_modules", name), join(app, "node_modules", name)]);
  for (const [target, link] of links) symlinkSync(target, link, "junction");
  compile(
    `import "oddsmith/elements";
    import type { OddsmithBattleElement } from "oddsmith/elements";
    import { useRef } from "react";
    import type { GlobalComponents } from "vue";
    const side = { units: { army: 3 } };
    export const all = [
      <oddsmith-duel n={3} p="1/6" result-only className="wide" onoddsmith-result={({ detail }) => detail.result.win.toFixed()} />,
      <oddsmith-battle ref={useRef<OddsmithBattleElement>(null)} lock-game input={{ game: "risk", attacker: side, defender: side }} />,
      <oddsmith-wager guesser-funds={5} />,
      <oddsmith-attack game="arcs" view={{ open: ["dice"] }} />,
      // @ts-expect-error
      <oddsmith-duel n={true} />,
    ];
    type Props = InstanceType<GlobalComponents["oddsmith-attack"]>["$props"];
    export const props: Props = { lockGame: true, onOddsmithResult: ({ detail }) => detail.result.destroyed?.toFixed() };
    // @ts-expect-error
    export const wrong: Props = { game: 3 };`,
    "esnext,dom",
    "c.tsx",
  );
  for (const [, link] of links) rmSync(link);
});

test("the package and the site have the licences of what they include", () => {
  for (const folder of ["package", "site"]) {
    const notices = readFileSync(join(app, "node_modules/oddsmith/dist", folder, "THIRD-PARTY-NOTICES.txt"), "utf8");
    for (const name of ["serde", "wasm-bindgen", "lit-html", "fflate", "@exodus/bytes"])
      assert.match(notices, new RegExp(`^${name} \\d`, "m"));
    assert.doesNotMatch(notices, /^(proptest|esbuild) /m);
  }
});

test("the build's own npm ci takes none of an outer install's flags", () => {
  const script = `import { withoutNpmFlags } from "./scripts/lib/toolchain.mjs";
    import { attempt } from "./scripts/lib/shell.mjs";
    attempt("npm", ["config", "get", "dry-run", "omit", "registry"], withoutNpmFlags());`;
  const env = {
    ...process.env,
    npm_config_dry_run: "true",
    npm_config_omit: "optional",
    npm_config_registry: "https://example.com/",
  };
  const settings = run(".", process.execPath, ["--input-type=module", "--eval", script], { env });
  assert.deepEqual(settings.split(/\s+/), ["dry-run=false", "omit=", "registry=https://example.com/"]);
});

test("a bundler needs no plug-in, and keeps the elements", () => {
  const contents = `import "oddsmith/elements"; import { duel } from "oddsmith"; console.log(${WIN})`;
  const [{ text }] = buildSync({
    stdin: { contents, resolveDir: app },
    bundle: true,
    format: "iife",
    write: false,
  }).outputFiles;
  assert.equal(runFile("d.cjs", text), "0.25");
  assert.match(text, /customElements\.define/);
});

test("a bundle of duel or wager alone is at most 120 KB gzipped, and one of battle has no attack", () => {
  const bundleOf = (name, call) => {
    const contents = `import { ${name} } from "oddsmith"; console.log(${call})`;
    const options = { stdin: { contents, resolveDir: app }, bundle: true, minify: true, write: false };
    const { outputFiles, warnings } = buildSync(options);
    assert.deepEqual(warnings, []);
    return outputFiles[0].text;
  };
  const duel = bundleOf("duel", WIN);
  assert.equal(runFile("g.cjs", duel), "0.25");
  for (const bundle of [duel, bundleOf("wager", "wager")]) assert.ok(gzipSync(bundle).length <= 120_000);
  assert.match(bundleOf("attack", "attack"), /attackGameId|\.attack\(/);
  assert.doesNotMatch(bundleOf("battle", "battle"), /attackGameId|\.attack\(/);
});

test("npx runs the command", () => {
  assert.equal(npm(app, ["exec", "--no", "oddsmith"], { input: "1 3 0.5 0.5" }), "0.25");
});

test("the tarball has the site and the schema, and no trace of the machine that built it", () => {
  const inPackage = (path) => join(app, "node_modules/oddsmith", path);
  for (const path of ["dist/site/index.html", "dist/site/oddsmith.js", "rule-set.schema.json", "LICENSE"])
    assert.ok(existsSync(inPackage(path)), path);
  assert.ok(!readFileSync("build/wasm/oddsmith_bg.wasm").includes(`${homedir()}/`));
});

test("publint and attw are clean", () => {
  assert.match(tool(scratch, "publint", "publint", ["run", "--strict", tarball]), /All good/);
  assert.match(
    tool(scratch, "@arethetypeswrong/cli", "attw", [
      tarball,
      "--profile",
      "esm-only",
      "--exclude-entrypoints",
      ...MODULES,
    ]),
    /oddsmith\/elements/,
  );
});

/** A repository of what a commit would hold now. */
function repositoryAt(repository) {
  const files = run(".", "git", ["ls-files", "--cached", "--others", "--exclude-standard"]).split("\n");
  for (const file of files.filter(existsSync)) cpSync(file, join(repository, file));
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "."], [...identity, "commit", "-m", "Test"]]) run(repository, "git", args);
  return repository;
}

/** Sharing the compiled dependencies saves minutes. */
const env = { CARGO_TARGET_DIR: resolve("target"), ...process.env };

test("installing from a git URL builds the package", () => {
  const folder = join(scratch, "from-git");
  install(folder, `git+${pathToFileURL(repositoryAt(join(scratch, "repository")))}`, { env });
  assert.equal(runFile("a.mjs", `import { duel } from "oddsmith"; console.log(${WIN})`, folder), "0.25");
});

test("npm start, as the first thing in a clone, serves the page with live odds", async (context) => {
  const cwd = repositoryAt(join(scratch, "clone"));
  assert.ok(!existsSync(join(cwd, "node_modules")));
  const isWindows = process.platform === "win32";
  const server = spawn(process.execPath, [process.env.npm_execpath, "start"], {
    cwd,
    env: { ...env, PORT: "0" },
    stdio: ["ignore", "pipe", "inherit"],
    detached: !isWindows,
  });
  // The server is npm's grandchild.
  const stop = () => (isWindows ? run(".", "taskkill", ["/T", "/F", "/PID", server.pid]) : process.kill(-server.pid));
  context.after(() => server.exitCode ?? stop());
  let url;
  for await (const line of createInterface(server.stdout)) {
    url = /http:\/\/127\S+/.exec(line)?.[0];
    if (url) break;
  }
  assert.ok(url, "npm start ended without printing an address");
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url);
  await page.locator("[part=figure]:visible", { hasText: "59.9%" }).waitFor();
  await page.getByRole("slider", { name: "Your candies", exact: true }).fill("20");
  await page.locator("[part=figure]:visible", { hasText: "78.8%" }).waitFor();
});
