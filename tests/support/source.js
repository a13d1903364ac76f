import { build } from "esbuild";

/** Imports TypeScript files that the package does not export, as one module. */
export async function importSource(...paths) {
  const { outputFiles } = await build({
    stdin: { contents: paths.map((path) => `export * from "./${path}";`).join("\n"), resolveDir: "." },
    bundle: true,
    format: "esm",
    platform: "node",
    target: "es2022",
    loader: { ".wasm": "binary" },
    write: false,
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}
