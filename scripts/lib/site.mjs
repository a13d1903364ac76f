// Writes dist/site: the page, and the two one-file embeds that it shares with other sites.
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import zopfli from "@gfx/zopfli";
import { build } from "esbuild";
import { NOTICES } from "./notices.mjs";
import { MODULES, wasmOf } from "./wasm.mjs";

const SITE = "dist/site";
/** @type {string[]} */
const bundled = [];

/**
 * Classic scripts, since no other kind runs from file://. `conditions` choose among the imports in www/elements/package.json.
 * @param {string} entry @param {Record<string, unknown>} [constants] @param {string[]} [conditions]
 */
async function bundle(entry, constants = {}, conditions = []) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    conditions,
    minify: true,
    legalComments: "none",
    format: "iife",
    target: ["es2022", "safari16.4"],
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    write: false,
    metafile: true,
  });
  bundled.push(...Object.keys(metafile.inputs));
  return outputFiles[0]?.text ?? "";
}

/** A script is read in its host page's encoding, and esbuild leaves tagged templates unescaped. @param {string} script */
function inAscii(script) {
  return script.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** @param {string} name @param {string} feature */
async function embed(name, feature) {
  // Zopfli writes plain gzip, a twentieth smaller than zlib's.
  const gzipped = await zopfli.gzipAsync(readFileSync(wasmOf(name)), { numiterations: 3, blocksplittingmax: 0 });
  const constants = {
    GZIPPED_WASM: Buffer.from(gzipped).toString("base64"),
    WORKER_SOURCE: await bundle("www/elements/engine/worker.ts", {}, [feature]),
    STYLES: await bundle(`www/elements/styles/${feature}.css`),
  };
  // Each embed's inner elements call its own module, so they need names of their own.
  const script = (await bundle(`www/elements/embed/${feature}.ts`, constants, [feature])).replaceAll(
    "oddsmith-internal-",
    `${name}-internal-`,
  );
  // Even defining the classes needs a DOM, so the guard goes around the whole bundle.
  return `/*! Oddsmith, MIT licence. See ${NOTICES} for what it includes. */\nif(globalThis.document&&globalThis.customElements&&!customElements.get("${name}-internal-field")){${inAscii(script)}}\n`;
}

/** Returns the source files that went into it. */
export async function buildSite() {
  cpSync("www/static", SITE, { recursive: true });
  for (const [name, feature] of Object.entries(MODULES))
    writeFileSync(`${SITE}/${name}.js`, await embed(name, feature));
  writeFileSync(`${SITE}/page.js`, await bundle("www/page/main.ts"));
  writeFileSync(`${SITE}/page.css`, await bundle("www/page/page.css"));
  return bundled;
}

/** It keeps the site's files offline, so it comes after them all. */
export async function buildServiceWorker(site = SITE) {
  /** @param {string | Buffer} content */
  const hash = (content) => createHash("sha256").update(content).digest("base64");
  const names = readdirSync(site).filter((name) => name !== "service-worker.js");
  const FILES = Object.fromEntries(
    names.sort().map((name) => [name, `sha256-${hash(readFileSync(`${site}/${name}`))}`]),
  );
  const script = await bundle("www/page/service-worker.ts", { FILES, RELEASE: hash(JSON.stringify(FILES)) });
  writeFileSync(`${site}/service-worker.js`, script);
}
