// `npm run build`: writes the package to dist/package and the site to dist/site.
import { rmSync } from "node:fs";
import { writeNames } from "./lib/names.mjs";
import { writeNotices } from "./lib/notices.mjs";
import { say } from "./lib/shell.mjs";
import { ensureToolchain } from "./lib/toolchain.mjs";
import { buildWasm } from "./lib/wasm.mjs";

ensureToolchain();
buildWasm();
writeNames();

say("Bundling the package and the site");
// These need the npm packages that were only just installed.
const { buildPackage } = await import("./lib/package.mjs");
const { buildServiceWorker, buildSite } = await import("./lib/site.mjs");
rmSync("dist", { recursive: true, force: true });
writeNotices([...(await buildSite()), ...(await buildPackage())], ["dist/site", "dist/package"]);
await buildServiceWorker();
