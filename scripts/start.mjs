// `npm start`: builds the page and serves it.
import "./build.mjs";
import { say } from "./lib/shell.mjs";

// It needs an npm package, which in a fresh clone the build has only just installed.
const { serve } = await import("./lib/server.mjs");
const { url } = await serve("dist/site", { port: Number(process.env.PORT ?? 4173) }).catch(() => serve("dist/site"));
say("Serving the page. Ctrl+C stops it.");
console.log(`\n  ${url}\n`);
