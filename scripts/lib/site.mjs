// Writes dist/site: the page, and the one-file embed that it shares with other sites.
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import zopfli from "@gfx/zopfli";
import { build } from "esbuild";
import { WASM } from "./wasm.mjs";

const SITE = "dist/site";

/** Classic scripts, since no other kind runs from file://. @param {string} entry @param {Record<string, unknown>} [constants] */
async function bundle(entry, constants = {}) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "iife",
    target: ["es2022", "safari16.4"],
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    write: false,
  });
  return outputFiles[0]?.text ?? "";
}

/** A script is read in its host page's encoding, and esbuild leaves tagged templates unescaped. @param {string} script */
function inAscii(script) {
  return script.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export async function buildSite() {
  cpSync("www/static", SITE, { recursive: true });
  // Zopfli writes plain gzip, a twentieth smaller than zlib's.
  const gzipped = await zopfli.gzipAsync(readFileSync(WASM), { numiterations: 1 });
  const elements = await bundle("www/elements/embed/register.ts", {
    GZIPPED_WASM: Buffer.from(gzipped).toString("base64"),
    WORKER_SOURCE: await bundle("www/elements/engine/worker.ts"),
    STYLES: await bundle("www/elements/styles/index.css"),
  });
  // Even defining the classes needs a DOM, so the guard goes around the whole bundle.
  writeFileSync(
    `${SITE}/oddsmith.js`,
    `if(globalThis.document&&globalThis.customElements&&!customElements.get("oddsmith-duel")){${inAscii(elements)}}\n`,
  );
  writeFileSync(`${SITE}/page.js`, await bundle("www/page/main.ts"));
  writeFileSync(`${SITE}/page.css`, await bundle("www/page/page.css"));

  const files = readdirSync(SITE).sort();
  const release = files
    .reduce((hash, file) => hash.update(readFileSync(`${SITE}/${file}`)), createHash("sha256"))
    .digest("hex");
  writeFileSync(
    `${SITE}/service-worker.js`,
    await bundle("www/page/service-worker.ts", { FILES: files, RELEASE: release }),
  );
}
