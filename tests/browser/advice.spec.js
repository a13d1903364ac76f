import { battle, bestRetreat, unitsNeeded, winMap } from "oddsmith";
import { AXIS, army, plain, sum } from "../support/battles.js";
import { box, button, expect, figure, percent, slider, test, unfold } from "./fixtures.js";

const LAND = { game: AXIS, attacker: army({ infantry: 4, tank: 2 }), defender: army({ infantry: 6 }) };
test.use({ viewport: { width: 1200, height: 1500 } });

test("how many do I need: each way has its cost, and one tap applies it", async ({ page, open }) => {
  const calculator = await open("battle", LAND);
  await unfold(page, "How many do I need?");
  await box(page, "Target").fill("80%");
  const more = unitsNeeded(LAND, { unit: 1, target: 0.8 }) - 2;
  await expect(page.getByRole("listitem").filter({ hasText: `Add ${more} × Tank` })).toContainText(`costs ${6 * more}`);
  await button(page, `Apply: Add ${more} × Tank`).click();
  await expect(box(page, "Attacker Tank count")).toHaveValue(String(2 + more));
  await expect(calculator).toContainText("You have enough already");
  await page.getByLabel("I am the").selectOption("Defender");
  await expect(calculator).toContainText(/Add \d+ × Infantry/);
});

test("a question with no answer says so, and one past a limit names it", async ({ page, open }) => {
  const duel = await open("duel", { p: 0.4 });
  await unfold(page, "How many do I need?");
  await expect(duel).toContainText("No stake is enough");
  await page.getByRole("button", { name: /^Apply: Succeed in/ }).click();
  await expect(figure(duel)).toHaveText("90.0%");

  const battle = await open("battle", { attacker: plain(3000, 0.5), defender: plain(1, 0.5) });
  await unfold(page, "What if the dice go badly?");
  await expect(battle).toContainText("past the limit of 2000 hit points");
});

test("when should I retreat: a rule in words, and its gain", async ({ page, open }) => {
  const input = { attacker: plain(3, 0.5, { cost: 5 }), defender: plain(3, 0.5, { cost: 5 }) };
  const calculator = await open("battle", input);
  await unfold(page, "When should I retreat?");
  await slider(page, "Winning is worth").fill("0");
  // Fighting a mirror image to the end makes nothing, so the whole profit is the gain.
  await expect(calculator).toContainText(
    `gains ${bestRetreat(input).expectedProfit.toFixed(2)} over fighting to the end`,
  );
  await expect(page.getByRole("group", { name: "When to retreat" }).getByRole("listitem")).toHaveText([
    "With 2 left, retreat if the defender has 3.",
    "With 1 left, retreat if the defender has 2 or more.",
    "Otherwise, fight on.",
  ]);
  await box(page, "Winning is worth").fill("100000");
  await expect(calculator).toContainText("Fight to the end");

  // Against the lone transport the battle is already won, which is no reason to retreat.
  await open("battle", { game: AXIS, attacker: army({ cruiser: 1 }), defender: army({ submarine: 3, transport: 1 }) });
  await calculator.evaluate((element) => Object.assign(element, { view: { open: ["retreat"], prize: 0 } }));
  await expect(calculator).toContainText(/With 1 left, retreat if the defender has [2-4]/);
});

test("the heat map is painted, and reads off any state by pointer or keys", async ({ page, open }) => {
  const calculator = await open("battle", LAND);
  await unfold(page, "What if the dice go badly?");
  const { columns, attackerWins } = winMap(LAND);
  const reads = (own, enemy) =>
    expect(calculator).toContainText(`${own} against ${enemy}: ${percent(attackerWins[own * columns + enemy])} to win`);
  const map = page.getByRole("application");
  await reads(6, 6);
  await map.press("ArrowDown");
  await map.press("ArrowLeft");
  await reads(5, 5);
  const { width, height } = await map.boundingBox();
  await map.hover({ position: { x: width * 0.6, y: height * 0.75 } });
  await reads(2, 4);
  await expect(calculator).toContainText("to win. Retreat.");
  const pixel = (x, y) =>
    map.locator("canvas").evaluate((canvas, at) => [...canvas.getContext("2d").getImageData(...at, 1, 1).data], [x, y]);
  const [win, loss] = [await pixel(5, 5), await pixel(590, 590)];
  expect([win[2] > win[0], loss[0] > loss[2]]).toEqual([true, true]);
});

test("how long will it take: stacked timelines of a duel and a battle", async ({ page, open }) => {
  const duel = await open("duel", { n: 1, m: 1, p: 0.5, q: 0.5 });
  await unfold(page, "How long will it take?");
  await expect(duel).toContainText("Half the time it is over by round 1, and 9 times in 10 by round 4.");
  await expect(duel.locator("polygon")).toHaveCount(3);
  const battle = await open("battle", { attacker: plain(1, 0.5), defender: plain(1, 0.5) });
  await unfold(page, "How long will it take?");
  await expect(battle).toContainText("9 times in 10 by round 2.");
  await expect(battle.locator("polygon")).toHaveCount(4);
});

test("how unlucky was I: a bar gives the chance of that or worse", async ({ page, open }) => {
  const calculator = await open("battle", LAND);
  const { survivors } = battle(LAND).attacker;
  const reads = (left) =>
    expect(calculator).toContainText(
      `${left} units left: ${percent(survivors[left])}. That badly or worse: ${percent(sum(survivors.slice(0, left + 1)))}.`,
    );
  const bars = slider(page, "Attacker's survivors");
  await expect(bars).toHaveAttribute("aria-valuemax", "6");
  await bars.click();
  await reads(3);
  await bars.press("ArrowLeft");
  await reads(2);
});

test("advice is worked out only while it is in view", async ({ page, open }) => {
  await page.setViewportSize({ width: 360, height: 600 });
  await page.addInitScript(() => {
    window.jobs = [];
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (message.name) window.jobs.push(message.name);
      postMessage.call(this, message);
    };
  });
  const calculator = await open("battle", LAND);
  await calculator.evaluate((element) => Object.assign(element, { view: { open: ["timeline"] } }));
  await button(page, "More: Attacker Tank count").click();
  await expect(calculator.getByRole("status")).toContainText(
    percent(battle({ ...LAND, attacker: army({ infantry: 4, tank: 3 }) }).captures),
  );
  expect(await page.evaluate(() => window.jobs)).toEqual([]);
  await button(page, "Copy link").scrollIntoViewIfNeeded();
  await expect(calculator).toContainText("Half the time");
  expect(await page.evaluate(() => window.jobs)).toEqual(["battleTimeline"]);
});
