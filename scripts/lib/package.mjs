// Writes dist/package: the maths, the command, the elements and their types.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

export async function buildPackage() {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  const { metafile } = await build({
    entryPoints: { index: "js/index.ts", cli: "js/cli/main.ts" },
    outdir: "dist/package",
    chunkNames: "core",
    bundle: true,
    splitting: true,
    format: "esm",
    target: "es2022",
    external: ["node:*"],
    loader: { ".wasm": "binary" },
    define: { VERSION: JSON.stringify(version) },
    metafile: true,
  });
  // The embed is a valid module as well as a classic script.
  copyFileSync("dist/site/oddsmith.js", "dist/package/elements.js");
  writeFileSync(
    "dist/package/elements.d.ts",
    readFileSync("www/elements/api.ts", "utf8").replace("../../js/core.ts", "./index.js"),
  );
  writeFileSync("dist/package/index.d.ts", publicTypes(metafile.outputs["dist/package/index.js"]?.exports ?? []));
}

/** The generated declarations, without the loader's and those of functions that are not exported. @param {string[]} exported */
function publicTypes(exported) {
  const generated = readFileSync("build/wasm/oddsmith.d.ts", "utf8");
  const declarations = [
    ...generated.matchAll(/^(?:\/\*\*\n(?: \*.*\n)+)?export (\w+) (\w+)(?:.*\{\n(?:[ \n].*\n)*?\}|.*;)$/gm),
  ];
  const kept = declarations.filter(([, kind, name = ""]) =>
    kind === "function" ? exported.includes(name) : kind !== "default" && !name.includes("Init"),
  );
  kept.sort((one, other) => `${one[1]} ${one[2]}`.localeCompare(`${other[1]} ${other[2]}`, "en"));
  return `${[...kept.map(([text]) => text), readFileSync("js/error.ts", "utf8").trim()].join("\n\n")}\n`;
}
