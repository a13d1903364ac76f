import { readFileSync } from "node:fs";
import { AXIS, army } from "../support/battles.js";
import { importSource } from "../support/source.js";
import { box, button, expect, figure, test, unfold } from "./fixtures.js";

const { encodeLink } = await importSource("www/page/link.ts");
const stored = (page) => page.evaluate(() => Object.values(localStorage).join());
const chooseGame = (page, name) => page.getByLabel("Game", { exact: true }).selectOption(name);
async function reopen(page, site) {
  await page.goto("about:blank");
  await page.goto(site.url);
}

test("every tab, game and theatre is as it was left", async ({ page, site, open }) => {
  await open("duel");
  await box(page, "Your candies").fill("17");
  await page.getByRole("tab", { name: "Battle" }).click();
  await box(page, "Attacker Tank").fill("9");
  await button(page, "Counter-attack").click();
  await box(page, "Their attack Infantry").fill("4");
  await button(page, "Sea").click();
  await box(page, "Defender Cruiser").fill("5");
  await chooseGame(page, "Twilight Imperium 4");
  await page.getByLabel("Attacker faction").selectOption("Sardakk N'orr");
  await reopen(page, site);
  await expect(page.getByLabel("Attacker faction").locator(":checked")).toHaveText("Sardakk N'orr");
  await chooseGame(page, "Axis & Allies 1942");
  await expect(box(page, "Defender Cruiser")).toHaveValue("5");
  await button(page, "Land").click();
  await expect(box(page, "Attacker Tank")).toHaveValue("9");
  await expect(page.locator("[part=step]")).toContainText("4 × Infantry");
  await page.reload();
  await expect(box(page, "Attacker Tank")).toHaveValue("9");
  await page.getByRole("tab", { name: "Duel" }).click();
  await expect(box(page, "Your candies")).toHaveValue("17");
});

test("a friend's link does not overwrite it", async ({ page, site, open }) => {
  await open("battle");
  await box(page, "Attacker Tank").fill("9");
  const link = encodeLink({
    tab: "battle",
    input: { game: AXIS, attacker: army({ tank: 1 }), defender: army({ tank: 1 }) },
    view: {},
  });
  await open(link);
  await expect(box(page, "Attacker Tank")).toHaveValue("1");
  await button(page, "Back to mine").click();
  await expect(box(page, "Attacker Tank")).toHaveValue("9");
  await page.goto("about:blank");
  await open(link);
  await unfold(page, "How long will it take?");
  await chooseGame(page, "Risk");
  await expect(box(page, "Attacker Army")).toBeVisible();
  await reopen(page, site);
  await chooseGame(page, "Axis & Allies 1942");
  await expect(box(page, "Attacker Tank")).toHaveValue("9");
});

test("a recent battle comes back in one tap, and the result is copied as a line", async ({ page, open }) => {
  await open("battle");
  await box(page, "Attacker Tank").fill("9");

  await button(page, "Clear: Attacker").click();
  await box(page, "Attacker Bomber").fill("2");
  await unfold(page, "Recent battles");
  await expect(page.locator("#recent li")).toHaveCount(2);
  await page.locator("#recent button", { hasText: "9 × Tank" }).click();
  await expect(box(page, "Attacker Tank")).toHaveValue("9");
  await button(page, "Copy result").click();
  await expect(box(page, "Text to share")).toHaveValue(
    /^Axis & Allies 1942 – 5 × Infantry.* against 7 × Infantry.*: [\d.>]+% to capture/,
  );
});

test("two tabs keep their own work, through a reload too", async ({ page, context, site, open }) => {
  await open("battle");
  await box(page, "Attacker Tank").fill("9");
  await expect.poll(() => stored(page)).toContain("9 × Tank");
  const other = await context.newPage();
  await other.goto(site.url);
  await box(other, "Attacker Tank").fill("4");
  await box(page, "Attacker Bomber").fill("1");
  for (const [tab, tanks, bombers] of [
    [other, "4", "0"],
    [page, "9", "1"],
  ]) {
    await tab.reload();
    await expect(box(tab, "Attacker Tank")).toHaveValue(tanks);
    await expect(box(tab, "Attacker Bomber")).toHaveValue(bombers);
  }
  await expect(page.locator("#recent li")).toHaveCount(2);
});

test("a friend's duel can be played with, and one's own is still there", async ({ page, site, open }) => {
  await open("duel");
  await box(page, "Your candies").fill("17");
  await open(encodeLink({ tab: "duel", input: { n: 3 }, view: {} }));
  await expect(box(page, "Your candies")).toHaveValue("3");
  const { y } = await box(page, "Your candies").boundingBox();
  await box(page, "Your candies").fill("4");
  await page.reload();
  await expect(box(page, "Your candies")).toHaveValue("4");
  await button(page, "Back to mine").click();
  await expect(box(page, "Your candies")).toHaveValue("17");
  expect((await box(page, "Your candies").boundingBox()).y).toBe(y);
  await reopen(page, site);
  await expect(box(page, "Your candies")).toHaveValue("17");
  await expect(page.locator("#recent li").first()).toContainText("From a link: A duel of 4 candies");
});

test("edits are kept while a field is in error, and while the address cannot change", async ({ page, site, open }) => {
  await page.addInitScript(() => {
    history.replaceState = () => {
      throw new DOMException("too often", "SecurityError");
    };
  });
  await open("battle");
  await box(page, "Defender Tank").fill("9999");
  await box(page, "Defender Fighter").fill("x");
  await box(page, "Attacker Tank").fill("7");
  for (const again of [() => page.reload(), () => reopen(page, site)]) {
    await again();
    await expect(box(page, "Attacker Tank")).toHaveValue("7");
    await expect(box(page, "Defender Tank")).toHaveAttribute("aria-invalid", "true");
  }
});

test("the games are one tap from the first screen, and a look at them is not recent work", async ({ page, open }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await open("duel");
  await expect(button(page, "Eclipse")).toBeInViewport({ ratio: 1 });
  await button(page, "Eclipse").click();
  await expect(box(page, "Defender Ancient")).toHaveValue("1");
  await chooseGame(page, "Twilight Imperium 4");
  await button(page, "Ground").click();
  await chooseGame(page, "Risk");
  await box(page, "Attacker Army").fill("3");
  await expect(page.locator("#recent li")).toHaveText([/3 × Army/]);
});

test("a link carries what is set aside", async ({ page, context, open }) => {
  await open("battle", { game: AXIS, attacker: army({ tank: 1 }), defender: army({ tank: 2, antiaircraft: 1 }) });
  await button(page, "Swap sides").click();
  await button(page, "Copy link").click();
  const other = await (await context.browser().newContext()).newPage();
  await other.goto(await box(page, "Text to share").inputValue());
  await button(other, "Swap sides").click();
  await expect(box(other, "Defender Antiaircraft gun")).toHaveValue("1");
  await other.close();
});

test("storage of format 1 opens whole", async ({ page, site }) => {
  await page.addInitScript(
    (text) => localStorage.setItem("oddsmith", text),
    readFileSync("tests/package/snapshots/storage-1.json", "utf8"),
  );
  await page.goto(site.url);
  await expect(box(page, "Angreifer Armee")).toHaveValue("12");
  await page.getByLabel("Spiel", { exact: true }).selectOption("Eclipse, zweite Ausgabe");
  await expect(page.locator(".tags").first()).toContainText("Hülle 3");
  await expect(page.locator("#recent li")).toHaveCount(1);
  await page.getByRole("tab", { name: "Duell" }).click();
  await expect(box(page, "Deine Bonbons")).toHaveValue("17");
});

const damaged = (memory) =>
  `localStorage.setItem("oddsmith", ${JSON.stringify(JSON.stringify({ version: 1, ...memory }))})`;
for (const [name, script] of Object.entries({
  full: "Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError') }",
  blocked: "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('no', 'SecurityError') } })",
  "no JSON": "localStorage.setItem('oddsmith', '{\"version\": 1, \"sta')",
  "of the wrong shape": damaged({
    tab: 7,
    language: {},
    states: { battle: 3, duel: null },
    battles: [null, 1, { game: 5 }],
    recent: [null, {}],
  }),
  "no battle": damaged({
    states: { battle: { input: { game: "chess" }, view: 1 } },
    battles: [{ game: "risk", attacker: 1 }],
  }),
  "from a later release": damaged({ version: 3 }),
})) {
  test(`storage that is ${name} does not stop the page`, async ({ page, open }) => {
    await page.addInitScript(script);
    const calculator = await open("battle");
    await chooseGame(page, "Risk");
    await box(page, "Attacker Army").fill("3");
    await box(page, "Defender Army").fill("2");
    await expect(figure(calculator)).toHaveText("65.6%");
    await expect(page.locator("#recent li")).toHaveCount(1);
    if (name.includes("later")) expect(await stored(page)).toBe('{"version":3}');
  });
}
