#!/usr/bin/env node
import { parseArgs } from "node:util";
import { type Battle, battle, checkJson, duelText } from "../core.ts";
import { readText } from "./read-text.ts";
import { summary } from "./summary.ts";

declare const VERSION: string;

const HELP = `Exact odds for board games.

Usage:
  oddsmith [file]                  Duels: reads "n m p q" rows, prints each chance to win
  oddsmith battle [file] [--json]  A battle, described in JSON: prints a summary, or the whole result

Without a file, or with "-", it reads standard input.

Options:
  --json         Print the battle's result as JSON
  -h, --help     Print this help
  -v, --version  Print the version

Examples:
  echo "10 10 51% 1/2" | oddsmith
  echo '{"attacker": {"units": [{"count": 3, "hit": "1/2"}]},
         "defender": {"units": [{"count": 2, "hit": "1/3"}]}}' | oddsmith battle

Exit status: 0 on success, 1 for bad input, 2 for bad usage.
`;

class UsageError extends Error {}

function parse() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        json: { type: "boolean" },
        help: { type: "boolean", short: "h" },
        version: { type: "boolean", short: "v" },
      },
    });
  } catch (error) {
    throw new UsageError((error as Error).message.split(". ")[0]);
  }
}

async function main(): Promise<string> {
  const { values, positionals } = parse();
  if (values.help) return HELP;
  if (values.version) return `${VERSION}\n`;
  const isBattle = positionals[0] === "battle";
  const [file, ...extra] = positionals.slice(isBattle ? 1 : 0);
  if (extra.length > 0) throw new UsageError(`Expected one file, but got ${[file, ...extra].join(", ")}`);
  if (values.json && !isBattle) throw new UsageError("--json goes with the battle command");
  if (file === undefined && process.stdin.isTTY) throw new UsageError("Name a file, or pipe the input in");

  const path = file === "-" ? undefined : file;
  try {
    const text = await readText(path);
    if (!isBattle) {
      if (/^\s*\{/.test(text)) throw new Error("this looks like a battle; use: oddsmith battle");
      return duelText(text);
    }
    checkJson(text);
    const input: Battle = JSON.parse(text);
    const result = battle(input);
    return values.json ? `${JSON.stringify(result, null, 2)}\n` : summary(input, result);
  } catch (error) {
    throw path === undefined ? error : new Error(`${path}: ${(error as Error).message}`);
  }
}

// A reader such as `head` may leave early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  process.stdout.write(await main());
} catch (error) {
  const isUsage = error instanceof UsageError;
  console.error(`oddsmith: ${(error as Error).message}${isUsage ? ". See oddsmith --help." : ""}`);
  process.exitCode = isUsage ? 2 : 1;
}
