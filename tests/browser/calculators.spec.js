import { battle, duel, wager } from "oddsmith";
import { AXIS, army, plain, TWILIGHT } from "../support/battles.js";
import { box, button, expect, figure, percent, slider, test, unfold } from "./fixtures.js";

test("dragging a duel's slider changes the odds and the charts at once", async ({ page, open }) => {
  const calculator = await open("duel");
  await expect(calculator).toContainText("You win 6 times in 10, in about 197 rounds.");
  const curve = await calculator.locator("polyline").last().getAttribute("points");
  const { x, y, width, height } = await slider(page, "Your Candies (n)").boundingBox();
  await page.mouse.move(x + 0.1 * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 0.6 * width, y + height / 2, { steps: 8 });
  const n = Number(await box(page, "Your Candies (n)").inputValue());
  expect(n).toBeGreaterThan(50);
  await expect(figure(calculator)).toHaveText(percent(duel({ n, m: 10, p: 0.51, q: 0.5 }).win));
  await expect(calculator.locator("polyline").last()).not.toHaveAttribute("points", curve);
});

test("fields take values past the slider, and a chance never rounds to a certainty", async ({ page, open }) => {
  const calculator = await open("duel");
  await box(page, "Opponent's Candies (m)").fill("1000000");
  await box(page, "Your Chance (p)").fill("1/6");
  await expect(figure(calculator)).toHaveText(/^less than 1 in/);
  await box(page, "Your Chance (p)").fill("0,99999");
  await expect(figure(calculator)).toHaveText(">99.99%");
  await box(page, "Your Chance (p)").fill("100%");
  await expect(figure(calculator)).toHaveText("100%");
});

test("a half-typed value marks its field and keeps the last result, visibly stale", async ({ page, open }) => {
  const calculator = await open("duel");
  await box(page, "Your Chance (p)").fill("1/");
  await expect(box(page, "Your Chance (p)")).toHaveAttribute("aria-invalid", "true");
  await expect(calculator).toContainText("out of date");
  await expect(figure(calculator)).toHaveText("59.9%");
  await slider(page, "Opponent's Candies (m)").fill("30");
  await expect(box(page, "Your Chance (p)")).toHaveValue("1/");
  await box(page, "Your Chance (p)").fill("1/2");
  await expect(figure(calculator)).toHaveText("25.0%");
  await expect(calculator).not.toContainText("out of date");

  await box(page, "Your Candies (n)").fill("2000000000");
  await expect(calculator.locator("[part=error]")).toContainText("past the limit of 1000000000");
  await expect(box(page, "Your Candies (n)")).toHaveAttribute("aria-invalid", "true");
});

test("a plain battle's groups are added, set, reordered and removed", async ({ page, open }) => {
  const calculator = await open("battle", { attacker: plain(4, 0.2), defender: plain(5, 0.3) });
  const shows = (units, retreat) =>
    expect(figure(calculator)).toHaveText(
      percent(battle({ attacker: { units, retreat }, defender: plain(5, 0.3) }).attackerWins),
    );
  const [weak, strong] = [
    { count: 4, hit: 0.2 },
    { count: 2, hit: 4 / 6 },
  ];
  await button(page, "Add a group: Attacker").click();
  await slider(page, "Attacker Group 2 Count").fill("2");
  await page.getByLabel("Hit chances as").selectOption("A d6 roll");
  await slider(page, "Attacker Group 2 Hit chance").fill("4");
  await expect(box(page, "Attacker Group 2 Hit chance")).toHaveValue("4/6");
  await shows([weak, strong]);
  await button(page, "Lose sooner: Attacker Group 2").click();
  await shows([strong, weak]);
  await unfold(page, "Retreat rule");
  await box(page, "Retreat after round").fill("3");
  await shows([strong, weak], { afterRound: 3 });
  await box(page, "Retreat after round").fill("");
  await box(page, "Attacker Group 1 Count").fill("x");
  await button(page, "Remove: Attacker Group 1").click();
  await shows([weak]);
  await expect(calculator).not.toContainText("out of date");
});

test("after a fast drag the figures belong to the last input, even behind a huge battle", async ({ page, open }) => {
  const calculator = await open("battle", { attacker: plain(5000, 1 / 6), defender: plain(5000, 1 / 6) });
  await expect(calculator).toContainText("Working it out");
  await expect(figure(calculator)).toHaveText("…");
  await calculator.evaluate((element) => {
    window.counts = [];
    element.addEventListener("oddsmith-result", ({ detail }) =>
      window.counts.push(detail.result.attacker.survivors.length - 1),
    );
  });
  // Even fights, so that each is too large for the page's own thread and the next overtakes it.
  const drag = [4000, 3200, 2400, 1600, 800].map((count) => ({
    attacker: plain(count, 0.3),
    defender: plain(count - 5, 0.3),
  }));
  await calculator.evaluate(async (element, drag) => {
    for (const input of drag) {
      element.input = input;
      await element.updateComplete;
    }
  }, drag);
  await expect(figure(calculator)).toHaveText(percent(battle(drag.at(-1)).attackerWins));
  expect(await page.evaluate(() => window.counts)).toEqual([800]);
});

test("a battle in Risk", async ({ page, open }) => {
  const calculator = await open("battle");
  await page.getByLabel("Game", { exact: true }).selectOption("Risk");
  await expect(calculator).toContainText("Leave out the army that must stay behind");
  await expect(calculator).toContainText("belong to their publishers");
  await box(page, "Attacker Army count").fill("2");
  await button(page, "More: Attacker Army count").click();
  await box(page, "Defender Army count").fill("2");
  await expect(figure(calculator)).toHaveText("65.6%");
  await button(page, "Swap sides").click();
  await expect(figure(calculator)).toHaveText("20.6%");
  await unfold(page, "Retreat rule");
  await box(page, "Defender's dice").fill("3");
  await expect(figure(calculator)).toHaveText(
    percent(
      battle({ game: "risk", attacker: army({ army: 2 }), defender: army({ army: 3 }), options: { defenderDice: 3 } })
        .attackerWins,
    ),
  );
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true });

  test("a battle in Axis & Allies, its order of loss changed by touch and by keyboard", async ({ page, open }) => {
    const calculator = await open("battle", {
      game: AXIS,
      attacker: army({ infantry: 3, artillery: 1 }),
      defender: army({ infantry: 4 }),
    });
    await expect(calculator).toContainText("chance to capture");
    await button(page, "More: Attacker Artillery count").tap();
    await button(page, "Change order: Attacker").tap();
    await button(page, "Lose sooner: Attacker Artillery").tap();
    await expect(figure(calculator)).toHaveText("56.1%");
    await button(page, "Lose later: Attacker Artillery").press("Enter");
    await expect(figure(calculator)).toHaveText("72.6%");
    await expect(button(page, "Lose later: Attacker Artillery")).toBeFocused();
    await button(page, "Done: Attacker").tap();

    await page.getByLabel("Theatre").selectOption("Sea");
    await expect(box(page, "Attacker Submarine count")).toBeVisible();
    await page.getByLabel("Theatre").selectOption("Land");
    await expect(figure(calculator)).toHaveText("72.6%");

    await button(page, "More: Defender Antiaircraft gun count").tap();
    await button(page, "Swap sides").tap();
    await expect(calculator.locator("[part=error]")).toContainText('"antiaircraft" does not belong with the attacker');
    await button(page, "Fewer: Attacker Antiaircraft gun count").tap();
    await expect(calculator.locator("[part=error]")).toHaveCount(0);
  });

  test("the answer stays in view, nothing overflows, and every target is 44 px", async ({ page, open }) => {
    for (const [tab, input] of [["duel"], ["wager"], ["battle"], ["battle", { game: TWILIGHT }]]) {
      const calculator = await open(tab, input);
      await calculator.locator("[part=controls] input:visible").last().scrollIntoViewIfNeeded();
      await expect(figure(calculator)).toBeInViewport();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
      const isSmall = (target) => Math.min(target.offsetWidth, target.offsetHeight) < 44;
      for (const target of await page
        .locator(":is(button, select, summary, input:not([type=checkbox])):visible")
        .all()) {
        expect(await target.evaluate(isSmall), await target.getAttribute("aria-label")).toBe(false);
      }
    }
  });
});

test("a battle in Twilight Imperium, with a flagship and a damaged dreadnought", async ({ page, open }) => {
  const calculator = await open("battle", {
    game: TWILIGHT,
    attacker: army({ dreadnought: 1 }),
    defender: army({ dreadnought: 2, pds: 1 }),
  });
  await button(page, "More: Attacker Flagship count").click();
  await expect(box(page, "Attacker Flagship Hits on")).toHaveAttribute("aria-invalid", "true");
  await box(page, "Attacker Flagship Hits on").fill("5");
  await box(page, "Attacker Flagship Dice").fill("2");
  await unfold(page.getByRole("group", { name: "Defender" }), "Dreadnought");
  await button(page, "Add a row with other figures: Defender Dreadnought").click();
  await button(page, "More: Defender Dreadnought (2) count").click();
  await page.getByRole("group", { name: "Defender" }).locator("summary", { hasText: "Dreadnought" }).last().click();
  await box(page, "Defender Dreadnought (2) Damage").fill("1");
  const attacker = {
    units: [
      { type: "dreadnought", count: 1 },
      { type: "flagship", count: 1, hitsOn: 5, dice: 2 },
    ],
  };
  const defender = { units: [...army({ dreadnought: 2, pds: 1 }).units, { type: "dreadnought", count: 1, damage: 1 }] };
  await expect(figure(calculator)).toHaveText(percent(battle({ game: TWILIGHT, attacker, defender }).attackerWins));
});

test("the wager's sliders, charts and ledger", async ({ page, open }) => {
  const calculator = await open("wager");
  await expect(figure(calculator)).toHaveText("-10,588");
  await expect(calculator).toContainText("comes out ahead in rounds 19, 20, and 25 on");
  await expect(page.getByRole("table")).toHaveCount(0);
  await unfold(page, "ledger");
  await expect(page.getByRole("row").nth(19)).toHaveText(/19\s*1,000\s*18,000\s*16,900\s*\+100/);

  await slider(page, "Guesser's Funds").fill("200000");
  await slider(page, "May know from round").fill("3");
  await slider(page, "Chance each round").fill("0.2");
  await slider(page, "Declared rounds").fill("5");
  const { setterValue } = wager({ guesserFunds: 2e5, setterFunds: 1e5, declaredRounds: 5, solveChance: [0, 0, 0.2] });
  await expect(figure(calculator)).toHaveText(Math.round(setterValue).toLocaleString("en"));
  await box(page, "Bet").fill("1999");
  await expect(calculator.locator("[part=error]")).toHaveText(/^bet: 1999 is under the minimum bet of 2000/);
  await box(page, "Guesser's Funds").fill("1");
  await box(page, "Bet").fill("0,1");
  await expect(page.getByRole("row").nth(4).getByRole("cell").nth(1)).toHaveText("0.3");
});
