// `npm start`: builds the page and serves it.
import "./build.mjs";
import { serve } from "./lib/server.mjs";
import { say } from "./lib/shell.mjs";

const { url } = await serve("dist/site", { port: Number(process.env.PORT ?? 4173) }).catch(() => serve("dist/site"));
say("Serving the page. Ctrl+C stops it.");
console.log(`\n  ${url}\n`);
