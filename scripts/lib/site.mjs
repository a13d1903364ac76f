// Writes dist/site: the page with its parts, and the two one-file embeds for other sites.
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipAsync } from "@gfx/zopfli";
import { build } from "esbuild";
import { gamesIn } from "./names.mjs";
import { NOTICES } from "./notices.mjs";
import { wasmOf } from "./wasm.mjs";

const SITE = "dist/site";
export const EMBEDS = ["oddsmith.js", "oddsmith-attack.js"];
/** @type {string[]} */
const bundled = [];

/**
 * Classic scripts, since no other kind runs from file://.
 * @param {string} entry @param {Record<string, unknown>} [constants] @param {string} [globalName]
 */
async function bundle(entry, constants = {}, globalName) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    legalComments: "none",
    format: "iife",
    globalName,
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

/** A module as www/elements/engine/module.ts takes it. @param {string} name @param {string} folder */
async function packed(name, folder) {
  // Zopfli's gzip is 5% smaller than zlib's best, and further iterations add little to that.
  const wasm = Buffer.from(await gzipAsync(readFileSync(wasmOf(name)), { numiterations: 1 })).toString("base64");
  return { wasm, worker: await bundle(`www/elements/${folder}/worker.ts`) };
}

/** Even defining the classes needs a DOM, so the guard goes around the whole script. @param {string} tag @param {string} script */
function embed(tag, script) {
  const guard = `globalThis.document&&globalThis.customElements&&!customElements.get("${tag}")`;
  return `/*! Oddsmith, MIT licence. See ${NOTICES} for what it includes. */\nif(${guard}){${inAscii(script)}}\n`;
}

/** Returns the file's name. @param {string} name @param {string} script */
function writePart(name, script) {
  const file = `${name}-${createHash("sha256").update(script).digest("hex").slice(0, 8)}.js`;
  writeFileSync(`${SITE}/${file}`, script);
  return file;
}

/** Returns the source files that went into it. */
export async function buildSite() {
  cpSync("www/static", SITE, { recursive: true });
  const STYLES = await bundle("www/elements/battle/battle.css");
  const duels = { DUELS: await packed("oddsmith-duel", "duel"), STYLES };
  const battles = { BATTLES: await packed("oddsmith", "battle/engine"), STYLES };
  const attacks = {
    ATTACKS: await packed("oddsmith-attack", "attack"),
    STYLES: await bundle("www/elements/attack/attack.css"),
  };
  const [battleScript, attackScript] = [
    await bundle("www/elements/embed/battles.ts", { ...duels, ...battles }),
    await bundle("www/elements/embed/attacks.ts", attacks),
  ];
  writeFileSync(`${SITE}/oddsmith.js`, embed("oddsmith-battle", battleScript));
  writeFileSync(`${SITE}/oddsmith-attack.js`, embed("oddsmith-attack", attackScript));

  const PART_FILES = {
    battle: writePart("battle", await bundle("www/elements/battle/define.ts", battles)),
    attack: writePart("attack", await bundle("www/elements/attack/define.ts", attacks)),
    roster: writePart("roster", await bundle("js/roster/index.ts", {}, "oddsmithRoster")),
    german: writePart("german", await bundle("www/page/german.ts", {}, "oddsmithGerman")),
  };
  /** @param {string} folder */
  const choices = (folder) => gamesIn(folder).map(({ id, name }) => ({ game: id, name }));
  const GAMES = { battle: choices("src/rules/games"), attack: choices("src/attack/games") };
  /** @type {{ type: string, name: string }[]} */
  const units = gamesIn("src/rules/games").flatMap(({ units }) => units);
  const UNIT_NAMES = Object.fromEntries(units.map(({ type, name }) => [type, name]));
  writeFileSync(`${SITE}/page.js`, await bundle("www/page/main.ts", { ...duels, PART_FILES, GAMES, UNIT_NAMES }));
  writeFileSync(`${SITE}/page.css`, await bundle("www/page/page.css"));
  return bundled;
}

/** It keeps the page's files offline, so it comes after them all. */
export async function buildServiceWorker(site = SITE) {
  /** @param {string | Buffer} content */
  const hash = (content) => createHash("sha256").update(content).digest("base64");
  const names = readdirSync(site).filter((name) => ![...EMBEDS, "service-worker.js"].includes(name));
  const FILES = Object.fromEntries(
    names.sort().map((name) => [name, `sha256-${hash(readFileSync(`${site}/${name}`))}`]),
  );
  const script = await bundle("www/page/service-worker.ts", { FILES, RELEASE: hash(JSON.stringify(FILES)) });
  writeFileSync(`${site}/service-worker.js`, script);
}
