// The licences of the crates and the npm packages that the build puts into what it ships.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fail, output } from "./shell.mjs";
import { WASM_TARGET } from "./toolchain.mjs";

export const NOTICES = "THIRD-PARTY-NOTICES.txt";

/** @typedef {{ name: string, version: string, license: string, folder: string }} Dependency */

/** Macros and build scripts leave none of their own code in the module. @returns {Dependency[]} */
function crates() {
  const common = ["--locked", "--all-features"];
  const tree = output("cargo", [
    "tree",
    ...common,
    "--target",
    WASM_TARGET,
    "--edges=normal,no-proc-macro",
    "--prefix=none",
  ]);
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {{ packages: (Dependency & { source: string | null, manifest_path: string })[] }} */
  const { packages } = JSON.parse(
    output("cargo", ["metadata", ...common, "--format-version=1", "--filter-platform", WASM_TARGET]),
  );
  return packages
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

/** @param {string[]} files @returns {Dependency[]} */
function packagesOf(files) {
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  return [...folders]
    .sort()
    .map((folder) => ({ ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")), folder }));
}

/** `bundled` are the source files that went into the bundles. @param {string[]} bundled @param {string[]} folders */
export function writeNotices(bundled, folders) {
  const terms = readFileSync("LICENSE", "utf8").replace(/^[\s\S]*?(?=Permission is)/, "");
  // Many share one text, which is given once.
  const users = new Map([
    [`Copyright (c) The Rust Project Contributors\n\n${terms.trim()}`, ["Rust's standard library (MIT OR Apache-2.0)"]],
  ]);
  for (const { name, version, license, folder } of [...crates(), ...packagesOf(bundled)]) {
    const files = readdirSync(folder).filter((file) => /^(un)?licen[cs]e|^copying|^notice/i.test(file));
    if (files.length === 0) fail(`${name} ${version} comes without the text of its licence, ${license}.`);
    for (const file of files.sort()) {
      const text = readFileSync(join(folder, file), "utf8").replaceAll("\r", "").trim();
      users.set(text, [...(users.get(text) ?? []), `${name} ${version} (${license})`]);
    }
  }
  const sections = [...users].map(([text, names]) => `${"=".repeat(80)}\n${names.join("\n")}\n\n${text}\n`);
  const notices = `Oddsmith includes the following software, under these licences.\n\n${sections.join("\n")}`;
  for (const folder of folders) writeFileSync(join(folder, NOTICES), notices);
}
