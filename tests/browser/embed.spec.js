import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { battle } from "oddsmith";
import { army, plain } from "../support/battles.js";
import { codeBlocks } from "../support/docs.js";
import { box, expect, figure, percent, slider, test, unfold } from "./fixtures.js";

const DUEL = '<oddsmith-duel n="10" m="10" p="0.51" q="0.5"></oddsmith-duel>';
/** Too large to be solved on the page's own thread. */
const LARGE = { attacker: plain(400, 0.3), defender: plain(395, 0.3) };
const BATTLE = `<oddsmith-battle input='${JSON.stringify(LARGE)}'></oddsmith-battle>`;
const LARGE_ODDS = percent(battle(LARGE).attackerWins);

test("several share a page on another origin, and loading the script twice is harmless", async ({ page, site }) => {
  const others =
    '<oddsmith-duel n=" 1" m="3" p="50%" q="0,5"></oddsmith-duel><oddsmith-battle game=" RISK"></oddsmith-battle><oddsmith-wager solve-chance="1/1"></oddsmith-wager>';
  const url = await site.host(site.script + DUEL + others + site.script + BATTLE);
  await page.goto(url);
  const risk = percent(
    battle({ game: "risk", attacker: army({ army: 10 }), defender: army({ army: 8 }) }).attackerWins,
  );
  await expect(figure(page)).toHaveText(["59.9%", "25.0%", risk, "-21,000", LARGE_ODDS]);
  await slider(page, "Your candies").last().fill("9");
  await expect(figure(page)).toHaveText(["59.9%", "75.0%", risk, "-21,000", LARGE_ODDS]);
  const traces = () =>
    indexedDB
      .databases()
      .then(({ length }) => [location.href, localStorage.length + sessionStorage.length + length, document.cookie]);
  expect(await page.evaluate(traces)).toEqual([url, 0, ""]);
});

test("it works from file://, worker and all", async ({ page, site }) => {
  writeFileSync(join(site.folder, "mine.html"), `<script src="oddsmith.js"></script>${DUEL}${BATTLE}`);
  await page.goto(pathToFileURL(join(site.folder, "mine.html")).href);
  await expect(figure(page)).toHaveText(["59.9%", LARGE_ODDS]);
  expect(page.workers()).toHaveLength(1);
});

test("a listener may change the result that it is given", async ({ page, site }) => {
  const listener = `<script>
    addEventListener("oddsmith-result", ({ detail }) => {
      detail.result.win = detail.input.n = 0;
      window.seen = JSON.parse(JSON.stringify(detail));
    });
  </script>`;
  await page.goto(await site.host(`<oddsmith-duel p="0.5"></oddsmith-duel>${listener}${site.script}`));
  await expect.poll(() => page.evaluate(() => window.seen)).toMatchObject({ input: { n: 0 }, result: { win: 0 } });
  expect(await page.locator("oddsmith-duel").evaluate(({ n, result }) => [n, result.win])).toEqual([10, 0.5]);
});

test("input goes in by attribute or property, and results and errors come out as events", async ({ page, site }) => {
  const early = `<script>
    window.seen = [];
    addEventListener("oddsmith-result", ({ detail }) => seen.push(detail.result.win));
    addEventListener("oddsmith-error", ({ detail }) => seen.push(detail.field));
    document.querySelector("oddsmith-duel").n = 30;
  </script>`;
  await page.goto(await site.host(`<oddsmith-duel result-only p="0.5"></oddsmith-duel>${early}${site.script}`));
  const element = page.locator("oddsmith-duel");
  const steps = [
    [() => {}, 0.75],
    [(element) => element.setAttribute("m", "90"), 0.25],
    [(element) => Object.assign(element, { input: { n: 1, m: 1 } }), 0.5],
    [(element) => element.setAttribute("n", "1,000"), "n"],
    [(element) => element.removeAttribute("n"), 10 / 11],
    [(element) => element.setAttribute("input", "{oops"), "input"],
    [(element) => Object.assign(element, { input: { n: 1, mm: 1 } }), "mm"],
    [(element) => Object.assign(element, { input: 7 }), "input"],
  ];
  for (const [index, [change, expected]] of steps.entries()) {
    await element.evaluate(change);
    await expect.poll(() => page.evaluate((index) => window.seen.slice(index), index)).toEqual([expected]);
  }
  await expect(element.locator("input, figure")).toHaveCount(0);
});

test("a host can lock the game, or bring its own, and names stay text", async ({ page, site }) => {
  await page.goto(
    await site.host(
      `${site.script}<oddsmith-battle game="risk" lock-game view='{"open":["needed"], "target": 0.999}'></oddsmith-battle>`,
    ),
  );
  const element = page.locator("oddsmith-battle");
  await expect(box(page, "Attacker Army")).toHaveValue("10");
  await expect(page.getByLabel("Game", { exact: true })).toHaveCount(0);
  const markup = "<img src=x onerror=alert(1)>";
  const game = JSON.parse(readFileSync("docs/examples/castles.json", "utf8"));
  game.units[1].name = markup;
  await element.evaluate((element, game) => Object.assign(element, { game }), game);
  await element.locator(".reply").scrollIntoViewIfNeeded();
  await expect(element.locator(".reply")).toContainText(markup);
  await expect(box(page, `Attacker ${markup}`)).toHaveValue("0");
  await expect(element.locator("img")).toHaveCount(0);

  for (const input of [
    { game: "chess" },
    { game: {} },
    { game: null },
    { attacker: 1 },
    { attacker: { units: [null] }, defender: {} },
  ]) {
    await element.evaluate((element, input) => Object.assign(element, { input }), input);
    await expect(element.locator("[part=error]")).toContainText(Object.keys(input)[0], { ignoreCase: true });
  }
});

test("styles go in only by custom properties and parts, and numbers follow lang", async ({ page, site }) => {
  const style = `<style>
    html { font-size: 6px } * { letter-spacing: 9px; text-transform: uppercase; color: red } input, strong { display: none }
    oddsmith-duel { --oddsmith-attacker: rgb(1, 2, 3) } oddsmith-duel::part(figure) { color: rgb(4, 5, 6) }
  </style>`;
  await page.goto(await site.host(`${style}${site.script}<div lang="de"><p class="card">Host</p>${DUEL}</div>`));
  await expect(figure(page)).toHaveText(/^59,9\s%$/);
  await expect(figure(page)).toHaveCSS("color", "rgb(4, 5, 6)");
  await expect(page.locator("[part=bar] span").first()).toHaveCSS("background-color", "rgb(1, 2, 3)");
  for (const [property, value] of [
    ["letter-spacing", "normal"],
    ["text-transform", "none"],
    ["font-size", "16px"],
  ]) {
    await expect(page.locator("[part=answer]")).toHaveCSS(property, value);
  }
  await expect(page.getByText("Host")).toHaveCSS("padding", "0px");
  await page.evaluate(() => document.querySelector("div").setAttribute("lang", "en"));
  await expect(figure(page)).toHaveText("59.9%");
});

test.describe("under a Content-Security-Policy", () => {
  const [documented] = codeBlocks("docs/embedding.md", "http");
  const under = async ({ page, site }, change) => {
    const policy = documented.split(": ")[1].trim().replace("https://example.com", new URL(site.url).origin);
    await page.goto(
      await site.host(site.script + DUEL + BATTLE, {
        "content-security-policy": `default-src 'none'; img-src 'self'; ${change(policy)}`,
      }),
    );
  };

  test("the documented one is enough, with no violation", async ({ page, site }) => {
    const complaints = [];
    page.on("console", (message) => complaints.push(message.text()));
    await under({ page, site }, (policy) => policy);
    await expect(figure(page)).toHaveText(["59.9%", LARGE_ODDS]);
    await expect(page.locator("[part=answer]").first()).toHaveCSS("position", "sticky");
    expect(page.workers()).toHaveLength(1);
    await unfold(page, "What if it goes better or worse?");
    await page.locator(".reply").scrollIntoViewIfNeeded();
    await expect(page.getByRole("application")).toBeVisible();
    expect(complaints).toEqual([]);
  });

  test("without workers it still answers", async ({ page, site }) => {
    await under({ page, site }, (policy) => policy.replace("blob:", "'none'"));
    await expect(figure(page)).toHaveText(["59.9%", LARGE_ODDS]);
  });

  test("without wasm it says why", async ({ page, site }) => {
    await under({ page, site }, (policy) => policy.replace("'wasm-unsafe-eval'", ""));
    await expect(page.locator("[part=error]")).toHaveText([/needs 'wasm-unsafe-eval'/, /needs 'wasm-unsafe-eval'/]);
  });
});

test("the documented Trusted Types policy is enough for both scripts", async ({ page, site }) => {
  const policy = codeBlocks("docs/embedding.md", "http")[1].split(": ")[1].trim();
  const attack = `<script src="${site.url}oddsmith-attack.js"></script><oddsmith-attack></oddsmith-attack>`;
  await page.goto(await site.host(site.script + BATTLE + attack, { "content-security-policy": policy }));
  await expect(figure(page)).toHaveText([LARGE_ODDS, /\d/]);
});

for (const [index, example] of ["README.md", "docs/embedding.md"]
  .flatMap((path) => codeBlocks(path, "html"))
  .entries()) {
  test(`the docs' HTML example ${index + 1} runs`, async ({ page, site }) => {
    const script = example.includes("<script src") ? "" : site.script;
    await page.goto(await site.host(script + example.replace('src="oddsmith', `src="${site.url}oddsmith`)));
    await expect(figure(page)).toHaveText(example.match(/<oddsmith-/g).map(() => /\d/));
    await expect(page.locator("[part=error]")).toHaveCount(0);
    for (const output of await page.locator("output").all()) await expect(output).toHaveText(/\d/);
  });
}
