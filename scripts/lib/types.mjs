// The package's type declarations, from those that wasm-bindgen generates.
import { readFileSync } from "node:fs";

const DECLARATION =
  /^(?:\/\*\*\n(?: \*.*\n)+)?export (function|interface|type) (\w+)(?:.*\{\n(?:[ \n].*\n)*?\}|.*;)$/gm;

/** A file's declarations, without its imports. @param {string} path */
const declared = (path) =>
  readFileSync(path, "utf8")
    .replace(/^import .*\n/gm, "")
    .trim();

/** The exported functions, and the types that they need. @param {string[]} exported */
export function packageTypes(exported) {
  const all = [...readFileSync("build/wasm/oddsmith.d.ts", "utf8").matchAll(DECLARATION)];
  const kept = new Set(all.filter(([, kind, name = ""]) => kind === "function" && exported.includes(name)));
  // A set visits what is added to it on the way.
  for (const [text] of kept) {
    /** @type {string[]} */
    const words = text.replace(/\/\*[\s\S]*?\*\//g, "").match(/\w+/g) ?? [];
    for (const type of all.filter(([, kind, name = ""]) => kind !== "function" && words.includes(name))) kept.add(type);
  }
  const sorted = [...kept].sort((one, other) => `${one[1]} ${one[2]}`.localeCompare(`${other[1]} ${other[2]}`, "en"));
  const texts = sorted.map(([text, kind]) =>
    kind === "function" ? text.replace(/: (?!Chance)([A-Z]\w+)(?=[,)])/g, ": Given<$1>") : text,
  );
  return `${[...texts, declared("js/given.ts"), declared("js/error.ts")].join("\n\n")}\n`;
}

export function elementTypes() {
  return readFileSync("www/elements/api/types.ts", "utf8").replace(/"[./]+js\/\w+\.ts"/g, '"./index.js"');
}
