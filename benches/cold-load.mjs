// A first visit on a phone: the bytes and the time until the first odds are on the page.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { listen } from "../scripts/lib/server.mjs";

/** Lighthouse's slow 4G: 1.6 Mbit/s down, and 150 ms for a round trip. */
const SLOW_4G = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 93_750 };
const VISITS = 5;
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** The site, gzipped as a host would. `sent` has the size of each response. */
async function serveGzipped() {
  /** @type {{ time: number, bytes: number }[]} */
  const sent = [];
  /** @type {Map<string, Buffer>} */
  const gzipped = new Map();
  const server = createServer(({ url = "" }, response) => {
    const path = url === "/" ? "/index.html" : url;
    const body = gzipped.get(path) ?? gzipSync(readFileSync(`dist/site${path}`));
    gzipped.set(path, body);
    sent.push({ time: Date.now(), bytes: body.length });
    response.writeHead(200, { "content-encoding": "gzip", "content-type": TYPES[extname(path)] ?? "" }).end(body);
  });
  return { ...(await listen(server)), sent };
}

/** Runs in the page. Resolves once the first odds have been painted. @param {string} tab */
function watch(tab) {
  const painted = new Promise((resolve) =>
    addEventListener("oddsmith-result", ({ target }) => {
      if (/** @type {Element} */ (target).localName !== `oddsmith-${tab}`) return;
      const time = Date.now();
      requestAnimationFrame(() => setTimeout(() => resolve({ time, ms: performance.now() })));
    }),
  );
  Object.assign(window, { painted });
}

export async function measureColdLoad() {
  const [server, browser] = await Promise.all([
    serveGzipped(),
    chromium.launch({ executablePath: process.env.CHROMIUM }),
  ]);
  const rows = [];
  for (const tab of ["duel", "battle"]) {
    const visits = [];
    while (visits.length < VISITS) {
      const page = await browser.newPage({ viewport: { width: 390, height: 800 }, serviceWorkers: "block" });
      const session = await page.context().newCDPSession(page);
      await session.send("Network.enable");
      await session.send("Network.emulateNetworkConditions", SLOW_4G);
      await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
      await page.addInitScript(watch, tab);
      server.sent.length = 0;
      await page.goto(`${server.url}#${tab}`, { waitUntil: "domcontentloaded" });
      /** @type {{ time: number, ms: number }} */
      const { time, ms } = await page.evaluate(() => Reflect.get(window, "painted"));
      visits.push({ ms, bytes: server.sent.reduce((sum, file) => sum + (file.time < time ? file.bytes : 0), 0) });
      await page.close();
    }
    rows.push({ tab, ms: 0, bytes: 0, ...visits.sort((one, other) => one.ms - other.ms)[VISITS >> 1] });
  }
  await browser.close();
  server.close();
  return rows;
}
