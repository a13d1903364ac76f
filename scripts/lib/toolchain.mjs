// Installs what the build needs and skips what is there. It uses no npm package, since it installs them.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { addToPath, attempt, fail, onPath, output, root, say } from "./shell.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
export const cargoHome = process.env.CARGO_HOME ?? join(homedir(), ".cargo");

/** npm's settings for where packages come from, and how to reach it. */
const SOURCE_SETTING =
  /^npm_config_(\/\/|@|_auth|(registry|(user|global)config|cache|(prefer_)?offline|(https_|no)?proxy|ca(file)?|strict_ssl)$)/i;

/** @param {string} what @param {() => boolean} isThere @param {string[]} command @param {NodeJS.ProcessEnv} [env] */
export function ensure(what, isThere, command, env) {
  if (isThere()) return;
  say(`Installing ${what}`);
  const [program = "", ...args] = command;
  if (!attempt(program, args, env) || !isThere())
    fail(`Could not install ${what}. Run this, then try again:\n\n  ${command.join(" ")}`);
}

export function ensureToolchain() {
  if (!onPath("cargo")) addToPath(join(cargoHome, "bin"));
  if (!onPath("cargo")) fail("Oddsmith is built with Rust. Install it from https://rustup.rs, then try again.");
  ensure("the npm packages", hasLockedPackages, ["npm", "ci", "--ignore-scripts", "--include=dev"], withoutNpmFlags());
  const hasTarget = () => existsSync(output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]));
  ensure("Rust's WebAssembly target", hasTarget, ["rustup", "target", "add", WASM_TARGET]);
  ensureWasmBindgen();
}

/** npm hands its flags to scripts as variables. Those of an outer `npm install`, such as `--global`, are not meant for ours. */
export function withoutNpmFlags() {
  const flags = Object.keys(process.env).filter((name) => /^npm_config_/i.test(name) && !SOURCE_SETTING.test(name));
  return Object.fromEntries(flags.map((name) => [name, undefined]));
}

function hasLockedPackages() {
  /** @param {string} path */
  const read = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {});
  const { packages } = read("package-lock.json");
  // The bundler is an optional package, which an outer `--omit` may have left out.
  return [...Object.keys(packages[""].devDependencies), `@esbuild/${process.platform}-${process.arch}`].every(
    (name) => read(`node_modules/${name}/package.json`).version === packages[`node_modules/${name}`]?.version,
  );
}

/** The command must have exactly the version of the crate. */
function ensureWasmBindgen() {
  const version = /name = "wasm-bindgen"\r?\nversion = "(.+)"/.exec(readFileSync("Cargo.lock", "utf8"))?.[1] ?? "";
  const matches = () => output("wasm-bindgen", ["--version"]).split(" ")[1] === version;
  if (matches()) return;
  const folder = join(root, ".tools", "wasm-bindgen");
  addToPath(join(folder, "bin"));
  const install = [
    "cargo",
    "install",
    "wasm-bindgen-cli",
    "--version",
    version,
    "--locked",
    "--no-default-features",
    // It runs for a second either way, and compiles several times faster without optimisation.
    "--debug",
    "--config",
    "profile.dev.debug=false",
    "--root",
    folder,
  ];
  ensure(`wasm-bindgen ${version} (once, in about a minute)`, matches, install);
}
