import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { duel } from "oddsmith";
import { launch } from "puppeteer-core";
import { buildServiceWorker } from "../../scripts/lib/site.mjs";
import { box, button, expect, figure, percent, slider, test, unfold } from "../../tests/browser/fixtures.js";
import { AXIS, army, TWILIGHT } from "../../tests/support/battles.js";

const ONE_MORE_CANDY = percent(duel({ n: 11, m: 10, p: 0.51, q: 0.5 }).win);
const CAMPAIGN = {
  game: AXIS,
  attacker: army({ tank: 3 }),
  defender: army({ infantry: 2 }),
  then: [{ kind: "counter", attacker: army({ tank: 1 }) }],
};
const stateOf = (calculator) => calculator.evaluate(({ input, view }) => JSON.parse(JSON.stringify({ input, view })));
const shown = (page) => page.getByRole("tabpanel").locator("> *");

test("the address and the copied link restore the state exactly", async ({ page, context, open }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const calculator = await open("battle", {});
  await box(page, "Attacker: name of group 1").fill("</b> 'Élite' & 🐎");
  await box(page, "Attacker Tanks Hit chance").fill("5/7");
  await button(page, "Prepare").click();
  await unfold(page, "How many do I need?");
  await button(page, "Copy link").click();
  await expect(page.locator("#copied")).toHaveText("Copied.");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await expect(page).toHaveURL(link);
  expect(new URL(link).hash.length).toBeLessThan(140);

  const other = await context.newPage();
  await other.goto(link);
  await expect(figure(shown(other))).toHaveText(await figure(calculator).textContent());
  expect(await stateOf(shown(other))).toEqual(await stateOf(calculator));
});

test("stored links open, and a damaged one gives a message", async ({ page, open }) => {
  const links = Object.entries(JSON.parse(readFileSync("tests/package/snapshots/links-1.json", "utf8")));
  for (const [link, { input, view }] of links) {
    const calculator = await open(link);
    await expect.poll(() => stateOf(calculator)).toEqual({ input, view });
    await expect(calculator.locator("[part=error]")).toHaveCount(0);
  }
  await expect
    .poll(async () => stateOf(await open(`${links[0][0]}).`)))
    .toEqual({ input: links[0][1].input, view: links[0][1].view });
  expect((await stateOf(await open(links[0][0].slice(0, -3)))).input).toEqual(links[0][1].input);
  await expect(page.getByRole("alert")).toContainText("This link is damaged");
  await open(`2${links[0][0].slice(1)}`);
  await expect(page.getByRole("alert")).toContainText("newer release");
});

test("an address that is entered while an edit waits to be saved is opened", async ({ page, open }) => {
  // A busy browser tells of a new address only after the timers that are due.
  await page.clock.install();
  await page.addInitScript(() => {
    const holdBack = (event) => {
      event.stopImmediatePropagation();
      window.tell = () => dispatchEvent(new HashChangeEvent("hashchange", event));
    };
    addEventListener("hashchange", holdBack, { once: true });
  });
  await open("duel");
  await page.evaluate(() => addEventListener("oddsmith-change", () => location.assign("#wager"), { once: true }));
  await box(page, "Your candies").fill("17");
  await page.waitForFunction(() => window.tell);
  await page.clock.runFor(1000);
  await page.evaluate(() => window.tell());
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Wager");
  await expect(page).toHaveURL(/#wager$/);
  await page.getByRole("tab", { name: "Duel" }).click();
  await expect(box(page, "Your candies")).toHaveValue("17");
  await expect(page).toHaveURL(/#1.*duel/);
});

test("a reload that began before the last save has the last edit", async ({ page, open }) => {
  await open("battle");
  const addresses = [page.url()];
  for (const count of ["7", "9"]) {
    await box(page, "Attacker Infantry").fill(count);
    await expect(page).not.toHaveURL(addresses.at(-1));
    addresses.push(page.url());
  }
  await page.evaluate((address) => history.replaceState(history.state, "", address), addresses[1]);
  await page.reload();
  await expect(box(page, "Attacker Infantry")).toHaveValue("9");
});

test("the embed code shows the same state on another site", async ({ page, site, open }) => {
  const units = [{ name: `'"><img src=x>&amp;`, count: 3, hit: "1/3" }];
  for (const [tab, input] of [
    ["duel", { n: 3, p: "2/3" }],
    ["wager", { guesserFunds: 100, bet: 1.125 }],
    ["battle", { attacker: { units }, defender: { units } }],
  ]) {
    const calculator = await open(tab, input);
    await button(page, "Copy embed code").click();
    const [code, odds, state] = [
      await box(page, "Text to share").inputValue(),
      await figure(calculator).textContent(),
      await stateOf(calculator),
    ];
    expect(code).toContain(site.script);
    await page.goto(await site.host(code));
    await expect(figure(page)).toHaveText(odds);
    if (tab === "battle") expect(await stateOf(page.locator("oddsmith-battle"))).toEqual(state);
  }
});

/** Asks for a new release, and waits until its worker has been installed or has failed. */
const checkForRelease = (page) =>
  page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    if (installing) await new Promise((resolve) => installing.addEventListener("statechange", resolve));
  });

/** Puts a release with this title on the server, once the visit's own check for one is over. */
async function release(page, site, title) {
  await checkForRelease(page);
  await expect(button(page, "Load the new release")).toBeHidden();
  appendFileSync(join(site.folder, "page.js"), `;document.title="${title}"`);
  await buildServiceWorker(site.folder);
}

test("after one visit it works offline, and it picks up each new release", async ({ page, site, open }) => {
  await open("duel");
  await slider(page, "Your candies").fill("20");
  for (const title of ["Second", "Third"]) {
    await release(page, site, title);
    await checkForRelease(page);
    await expect(button(page, "Load the new release")).toBeInViewport();
    await button(page, "Load the new release").click();
    await expect(page).toHaveTitle(title);
  }
  site.stop();
  await page.reload();
  await expect(figure(shown(page))).toHaveText("78.8%");
  await page.getByRole("tab", { name: "Battle" }).click();
  await expect(figure(shown(page))).toHaveText(/\d/);
});

test("a new release is offered and loaded though its worker never takes over", async ({ page, site, open }) => {
  await open("duel");
  await release(page, site, "Second");
  appendFileSync(join(site.folder, "service-worker.js"), ";self.skipWaiting = () => {}");
  await checkForRelease(page);
  await button(page, "Load the new release").click();
  await expect(page).toHaveTitle("Second");
  expect(await page.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting))).toBe(true);
});

test("a new release is offered after a forced reload too", async ({ page, context, site, open }) => {
  await open("duel");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const session = await context.newCDPSession(page);
  await Promise.all([page.waitForEvent("load"), session.send("Page.reload", { ignoreCache: true })]);
  expect(await page.evaluate(() => navigator.serviceWorker.controller)).toBe(null);
  await release(page, site, "Second");
  await checkForRelease(page);
  await button(page, "Load the new release").click();
  await expect(page).toHaveTitle("Second");
});

test("a release with a stale file is not stored until the file is fresh", async ({ page, site, open }) => {
  await open("duel");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const script = join(site.folder, "page.js");
  const stale = readFileSync(script);
  await release(page, site, "Second");
  const fresh = readFileSync(script);
  writeFileSync(script, stale);
  await checkForRelease(page);
  expect(await page.evaluate(() => caches.keys())).toHaveLength(1);
  await expect(button(page, "Load the new release")).toBeHidden();
  writeFileSync(script, fresh);
  await checkForRelease(page);
  await button(page, "Load the new release").click();
  await expect(page).toHaveTitle("Second");
});

test("a copy that the browser has evicted is stored again", async ({ page, site, open }) => {
  await open("duel");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.evaluate(async () => caches.delete((await caches.keys())[0]));
  await page.reload();
  await expect.poll(() => page.evaluate(async () => Boolean(await caches.match("page.js")))).toBe(true);
  site.stop();
  await page.reload();
  await expect(figure(shown(page))).toHaveText("59.9%");
});

test("it can be installed", async ({ playwright, site, launchOptions }, { outputDir }) => {
  // A private window is never offered the install, so this needs a profile.
  const context = await playwright.chromium.launchPersistentContext(outputDir, launchOptions);
  const page = await context.newPage();
  await page.goto(site.url);
  const session = await context.newCDPSession(page);
  expect((await session.send("Page.getAppManifest")).data).toContain("standalone");
  expect((await session.send("Page.getInstallabilityErrors")).installabilityErrors).toEqual([]);
  await context.close();
});

test("it asks no other host for anything", async ({ page, context, site, open }) => {
  const requests = [];
  context.on("request", (request) => requests.push(request.url()));
  await open("battle");
  await unfold(page, "How long will it take?");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  expect(requests.filter((url) => !url.startsWith(site.url) && !url.startsWith("blob:"))).toEqual([]);
});

test("it opens from a file, and works by keyboard alone", async ({ page, site }) => {
  await page.goto(pathToFileURL(join(site.folder, "index.html")).href);
  await expect(figure(shown(page))).toHaveText("59.9%");
  for (const key of ["Tab", "Tab", "Tab", "Tab", "ArrowRight"]) await page.keyboard.press(key);
  await expect(shown(page).getByRole("status")).toContainText(`${ONE_MORE_CANDY} to win. You win 6 times in 10`);
  for (const key of ["Shift+Tab", "Shift+Tab", "Shift+Tab", "ArrowRight"]) await page.keyboard.press(key);
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Battle");
  await box(page, "Attacker Infantry").press("ArrowUp");
  await expect(box(page, "Attacker Infantry")).toHaveValue("6");
  await button(page, "Play it out").press("Enter");
  await expect(shown(page)).toContainText("on average");
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no violation in the ${colorScheme} theme`, async ({ page, open }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 1200, height: 9000 });
    for (const [tab, input] of [
      ["duel"],
      ["wager"],
      ["attack"],
      ["attack", { game: "arcs", beside: { target: { freshShips: 1 } } }],
      ["battle", {}],
      ["battle", { game: TWILIGHT }],
      ["battle", { game: "eclipse-2" }],
      ["battle", CAMPAIGN],
    ]) {
      const calculator = await open(tab, input);
      const folded = calculator.locator("details:not([open]) > summary");
      await expect(calculator.locator(".details > :visible").first()).toBeVisible();
      if (tab === "battle" && input.game) await calculator.locator("button.unit").first().click();
      const groups = await calculator.locator(".groups button").all();
      // What follows the first group of advice is the same in every game.
      for (const group of input?.game === TWILIGHT ? groups : [groups[0]]) {
        await group?.click();
        while (await folded.count()) await folded.first().click();
        await expect(calculator.locator("[aria-busy=true]")).toHaveCount(0);
        expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
      }
    }
    await box(page, "Attacker Tank").fill("x");
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  });
}

test("Firefox answers, on the page's thread and in the worker", async ({ site }) => {
  const browser = await launch({ browser: "firefox", executablePath: process.env.FIREFOX });
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1200, height: 1200 });
    const text = (selector) => () => page.$eval(selector, ({ textContent }) => textContent).catch(() => "");
    await page.goto(site.url);
    await expect.poll(text("oddsmith-duel >>> [part=figure]")).toBe("59.9%");
    await page.focus("oddsmith-duel >>> [type=range]");
    await page.keyboard.press("ArrowRight");
    await expect.poll(text("oddsmith-duel >>> [part=figure]")).toBe(ONE_MORE_CANDY);
    await page.click("#battle-tab");
    await page.$eval("oddsmith-battle", (element) => {
      Object.assign(element, { input: {}, view: { open: ["map"] } });
    });
    await expect.poll(text("oddsmith-battle >>> .reply")).toContain("8 against 6: 82.4% attacker wins");
  } finally {
    await browser.close();
  }
});
