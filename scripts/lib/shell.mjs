// Running other programs, and saying what is going on.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
process.chdir(root);

const windows = process.platform === "win32";
/** npm reads the standard output of `npm pack --json`, which builds first. */
const childOutput = process.env.npm_lifecycle_event === "prepare" ? 2 : 1;

/** @param {string} text */
export function say(text) {
  console.error(`\n▸ ${text}`);
}

/** @param {string} text @returns {never} */
export function fail(text) {
  console.error(`\n✗ ${text}`);
  process.exit(1);
}

/** Says whether the command succeeded. @param {string} command @param {string[]} args @param {NodeJS.ProcessEnv} [env] */
export function attempt(command, args, env = {}) {
  // npm is a batch file on Windows, which only a shell can start.
  const shell = windows && command === "npm";
  return (
    spawnSync(command, args, { stdio: ["ignore", childOutput, 2], env: { ...process.env, ...env }, shell }).status === 0
  );
}

/** Stops everything if the command fails. @type {(...command: Parameters<typeof attempt>) => void} */
export function run(command, args, env) {
  if (!attempt(command, args, env)) fail(`This failed: ${[command, ...args].join(" ")}`);
}

/** Runs a script of an installed npm package. @param {string} script @param {string[]} args @param {NodeJS.ProcessEnv} [env] */
export function runPackage(script, args, env) {
  run(process.execPath, [join("node_modules", script), ...args], env);
}

/** What the command prints, or "" if it cannot run. @param {string} command @param {string[]} args */
export function output(command, args) {
  const { status, stdout } = spawnSync(command, args, { encoding: "utf8", maxBuffer: 1e8 });
  return status === 0 ? stdout.trim() : "";
}

/** @param {string} name */
export function onPath(name) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, windows ? `${name}.exe` : name)).find((path) => existsSync(path));
}

/** @param {string} folder */
export function addToPath(folder) {
  process.env.PATH = `${folder}${delimiter}${process.env.PATH}`;
}
