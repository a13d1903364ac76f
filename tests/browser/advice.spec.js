import { battle, bestArmy, bestOrder, bestSplit, playOut, raid, unitsNeeded, winMap } from "oddsmith";
import { AXIS, army, plain, sum, TWILIGHT } from "../support/battles.js";
import { bruteForce } from "../support/oracle.js";
import { box, button, expect, figure, inputOf, percent, slider, test, unfold } from "./fixtures.js";

const LAND = { game: AXIS, attacker: army({ infantry: 4, tank: 2 }), defender: army({ infantry: 6 }) };
test.use({ viewport: { width: 1200, height: 2000 } });

test("how many do I need: each way has its cost, and one tap applies it", async ({ page, open }) => {
  const calculator = await open("battle", LAND);
  await unfold(page, "How many do I need?");
  await box(page, "Chance to capture").fill("80");
  const more = unitsNeeded(LAND, { unit: 1, target: 0.8 }) - 2;
  await expect(page.getByRole("listitem").filter({ hasText: `Add ${more} × Tank` })).toContainText(`costs ${6 * more}`);
  await button(page, `Apply: Add ${more} × Tank`).click();
  await expect(box(page, "Attacker Tank")).toHaveValue(String(2 + more));
  await expect(calculator).toContainText("You have enough.");
  await page.getByLabel("I am the").selectOption("Defender");
  await page.getByRole("button", { name: /^Apply: Add \d+ × Infantry/ }).click();
  const holds = 1 - battle(await inputOf(calculator)).captures;
  expect(holds).toBeGreaterThanOrEqual(0.8);
  await expect(calculator.locator("[part=answer]")).toContainText(`${percent(holds)} to hold`);
});

test("a question with no answer says so, and one past a limit names it", async ({ page, open }) => {
  const duel = await open("duel", { p: 0.4 });
  await unfold(page, "How many do I need?");
  await expect(duel).toContainText("No number of candies is enough");
  await page.getByRole("button", { name: /^Apply: Succeed in/ }).click();
  await expect(figure(duel)).toHaveText("90.0%");

  await box(page, "Your chance each round").fill("70");
  await expect(duel).toContainText("You have enough.");
  const battle = await open("battle", { attacker: plain(3000, 0.5), defender: plain(1, 0.5) });
  await unfold(page, "What if it goes better or worse?");
  await expect(battle).toContainText("The limit is 2000 hit points");
});

test("when should I retreat: following the printed rules earns what they claim", async ({ page, open }) => {
  const fleets = {
    game: AXIS,
    attacker: army({ submarine: 3, fighter: 1 }),
    defender: army({ cruiser: 2, fighter: 2 }),
  };
  const cruisers = {
    game: TWILIGHT,
    theatre: "space",
    attacker: army({ cruiser: 3, dreadnought: 1 }),
    defender: army({ cruiser: 5 }),
  };
  const mirror = { attacker: plain(3, 0.5, { cost: 5 }), defender: plain(3, 0.5, { cost: 5 }) };
  let rulesSeen = 0;
  const inUsualOrder = (input) => ({
    ...input,
    attacker: { ...input.attacker, order: "usual" },
    defender: { ...input.defender, order: "usual" },
  });
  const inGames = [
    [{ ...fleets, theatre: "sea" }, 10],
    [{ ...LAND, theatre: "land" }, 3],
    [cruisers, 2],
  ];
  // This oracle loses units in the usual order.
  for (const [input, prize] of [...inGames.map(([input, prize]) => [inUsualOrder(input), prize]), [mirror, 0]]) {
    await page.goto("about:blank");
    const reply = (await open("battle", input, { open: ["retreat"], prize })).locator(".reply[aria-busy=false]");
    await expect(reply.locator("strong")).toHaveText(/^(Attack|Do not attack|Announce)/);
    const claim = Number(/earns? ([-+]?[\d.]+)/.exec(await reply.textContent())[1]);
    const rules = (await reply.getByRole("listitem").allTextContents()).flatMap(
      (rule) => /^with (.+), against (.+)$/.exec(rule)?.slice(1).join("|") ?? [],
    );
    const covers = (spans, count) =>
      spans
        .replaceAll(" or more", " to 999")
        .split(" or ")
        .some((span) => {
          const [first, last = first] = span.split(" to ").map(Number);
          return count >= first && count <= last;
        });
    const retreats = (state) =>
      rules.some((rule) =>
        rule.split("|").every((spans, side) => covers(spans, sum(state[side].engaged.map(({ hp }) => hp)))),
      );
    const { attacker, defender, captures, attackerWins } = bruteForce(input, retreats);
    expect(defender.expectedCostLost - attacker.expectedCostLost + prize * (captures ?? attackerWins)).toBeCloseTo(
      claim,
      1.9,
    );
    rulesSeen += rules.length;
  }
  expect(rulesSeen).toBeGreaterThan(5);
});

test("when should I retreat: only if someone is not seaborne", async ({ open }) => {
  const losing = (attacker) => ({
    game: AXIS,
    theatre: "land",
    attacker: army(attacker),
    defender: army({ infantry: 8 }),
    options: { underWay: true },
  });
  const advises = async (attacker, text) =>
    expect((await open("battle", losing(attacker), { open: ["retreat"] })).locator(".reply strong")).toContainText(
      text,
    );
  await advises({ infantry: 2 }, "Retreat now");
  await advises({ infantry: 2, battleship: 1 }, "Fight on.");
  await advises({ infantry: 2, bomber: 1, battleship: 1 }, "Retreat now");
});

test("what should I buy: for a budget or a target, applied in one tap", async ({ page, open }) => {
  const calculator = await open("battle", LAND, { open: ["buy"] });
  const from = ["infantry", "artillery", "tank", "fighter", "bomber"].map((type) => ({ type }));
  const first = calculator.locator(".reply[aria-busy=false] li").first();
  await box(page, "Budget").fill("13");
  const best = bestArmy(LAND, { from, budget: 13 });
  await expect(first).toContainText(`${percent(best.chance)} to capture`);
  await expect(calculator).toContainText("No other purchase is better.");
  await button(page, "Cheapest for a chance").click();
  await unfold(page, "Limit how many");
  await box(page, "At most: Artillery").fill("0");
  const cheapest = bestArmy(LAND, { from: from.with(1, { type: "artillery", most: 0 }), target: 0.9 });
  await expect(first).toContainText(`${cheapest.cost} IPC`);
  await first.getByRole("button").click();
  await expect(figure(calculator)).toHaveText(percent(cheapest.chance));
});

test("a search shows that it is working, and newer input stops it", async ({ page, open }) => {
  const calculator = await open(
    "battle",
    { ...LAND, defender: army({ infantry: 150 }) },
    { open: ["buy"], buy: { budget: 600 } },
  );
  await expect(calculator.getByRole("progressbar")).toBeVisible();
  // The first worker solves the battle itself.
  await calculator.getByRole("progressbar").scrollIntoViewIfNeeded();
  await expect.poll(() => page.workers().length).toBeGreaterThan(1);
  const stopped = Promise.any(page.workers().map((worker) => worker.waitForEvent("close")));
  await box(page, "Budget").fill("3");
  await stopped;
  await expect(calculator.getByRole("progressbar")).toHaveCount(0);
});

test("a side that follows a script is told, unasked, what would gain a point", async ({ open }) => {
  const thin = { game: AXIS, attacker: army({ infantry: 2, fighter: 3 }), defender: army({ infantry: 3 }) };
  const fleet = {
    game: TWILIGHT,
    attacker: army({ dreadnought: 1, cruiser: 2, destroyer: 2 }, { order: "listed" }),
    defender: army({ dreadnought: 3 }),
  };
  for (const [input, text, chance] of [
    [{ ...thin, attacker: { ...thin.attacker, order: "usual" } }, "Play your best", battle(thin).captures],
    [fleet, "in this order", bestOrder(fleet).chance],
  ]) {
    const calculator = await open("battle", input);
    const tip = calculator.locator("[part=tips] li", { hasText: text });
    await expect(tip).toContainText(`${percent(chance)} instead of`);
    await tip.getByRole("button").click();
    await expect(figure(calculator)).toHaveText(percent(chance));
    await expect(tip).toHaveCount(0);
  }
});

test("where best play and the usual order differ, both figures show", async ({ open }) => {
  const thin = (order) => ({
    game: AXIS,
    attacker: army({ infantry: 2, fighter: 3 }, { order }),
    defender: army({ infantry: 3 }, { order }),
  });
  const calculator = await open("battle", thin());
  await expect(figure(calculator)).toHaveText(percent(battle(thin()).captures));
  await expect(calculator).toContainText(percent(battle(thin("usual")).captures));
});

test("play it out: a roll is entered, the best move is named, and a reload keeps the place", async ({ page, open }) => {
  const input = { game: AXIS, attacker: army({ infantry: 1, bomber: 1 }), defender: army({ infantry: 1 }) };
  const calculator = await open("battle", input, { open: ["play"] });
  await button(page.getByRole("group", { name: "Attacker: how many hits?" }), "0").click();
  await button(page.getByRole("group", { name: "Defender: how many hits?" }), "1").click();
  await expect(calculator.getByRole("listitem").filter({ hasText: "The best move" })).toContainText("Lose 1 × Bomber");
  await page.reload();
  await button(page, "Take: Lose 1 × Bomber.").click();
  await expect(calculator).toContainText(`Round 2: ${percent(playOut(input, [0, 1, 0]).chance)}`);
});

test("retreat advice counts the counter-attack", async ({ open }) => {
  const input = {
    game: AXIS,
    attacker: army({ infantry: 10, artillery: 2, tank: 6 }),
    defender: army({ infantry: 8 }),
    then: [{ kind: "counter", attacker: army({ infantry: 12, artillery: 3, tank: 6, fighter: 3 }) }],
  };
  const calculator = await open("battle", input, { open: ["retreat"], prize: 2 });
  await expect(calculator.locator(".reply strong")).toContainText("you would not hold it");
});

test("plan a turn: fronts are added, the split lasts through a reload, and Apply gives its odds", async ({
  page,
  open,
}) => {
  const calculator = await open("battle", LAND, { open: ["turn"] });
  await button(page, "Add this battle as a front").click();
  await box(page, "Defender Infantry").fill("4");
  await button(page, "Add this battle as a front").click();
  await box(page, "To share out: Tank").fill("3");
  const fronts = [6, 4].map((infantry) => ({ attacker: LAND.attacker, defender: army({ infantry }) }));
  const best = bestSplit({ game: AXIS, pool: { tank: 3 }, fronts });
  await expect(calculator).toContainText(`You hold them all ${percent(best.chance)} of the time`);
  await page.reload();
  await page.getByRole("button", { name: /^Apply: Front 1/ }).click();
  await expect(figure(calculator)).toHaveText(percent(best.fronts[0].captures));
  await expect(calculator).toContainText(`You hold them all ${percent(best.chance)} of the time`);
});

test("a bombing raid", async ({ page, open }) => {
  const calculator = await open("battle", { game: "axis-allies-1940" }, { open: ["raid"] });
  await button(page, "More: Interceptors").click();
  const { expectedDamage } = raid({ game: "axis-allies-1940", bombers: 2, capacity: 10, interceptors: 1 });
  await expect(calculator).toContainText(`it does ${expectedDamage.toFixed(1)} damage`);
});

test("a raid's technologies last through a reload, and a game without them leaves them out", async ({ page, open }) => {
  const calculator = await open("battle", { game: "axis-allies-1940" }, { open: ["raid"] });
  const says = (game, effects) =>
    expect(calculator).toContainText(
      `it does ${raid({ game, bombers: 2, capacity: 10, effects }).expectedDamage.toFixed(1)} damage`,
    );
  await page.getByRole("checkbox", { name: "Heavy bombers" }).check();
  await page.getByRole("checkbox", { name: "Radar" }).check();
  await says("axis-allies-1940", ["heavy-bombers", "radar"]);
  await page.reload();
  await says("axis-allies-1940", ["heavy-bombers", "radar"]);
  await page.getByLabel("Game", { exact: true }).selectOption("Axis & Allies 1942");
  await says(AXIS, []);
});

test("the heat map is painted, and reads off any state by pointer or keys", async ({ page, open }) => {
  const calculator = await open("battle", LAND);
  await unfold(page, "What if it goes better or worse?");
  const { columns, captures } = winMap(LAND);
  const reads = (own, enemy) =>
    expect(calculator).toContainText(`${own} against ${enemy}: ${percent(captures[own * columns + enemy])} to capture`);
  const map = page.getByRole("application");
  await reads(6, 6);
  await map.press("ArrowDown");
  await map.press("ArrowLeft");
  await reads(5, 5);
  const { width, height } = await map.boundingBox();
  await map.hover({ position: { x: width * 0.6, y: height * 0.75 } });
  await reads(2, 4);
  await expect(calculator).toContainText("to capture. Retreat.");
  const pixel = (x, y) =>
    map.locator("canvas").evaluate((canvas, at) => [...canvas.getContext("2d").getImageData(...at, 1, 1).data], [x, y]);
  const [win, loss] = [await pixel(5, 5), await pixel(590, 590)];
  expect([win[2] > win[0], loss[0] > loss[2]]).toEqual([true, true]);
});

test("how long will it take: stacked timelines of a duel and a battle", async ({ page, open }) => {
  const duel = await open("duel", { n: 1, m: 1, p: 0.5, q: 0.5 });
  await unfold(page, "How long will it take?");
  await expect(duel).toContainText("By round 1 it is over half the time. By round 4 it is over 9 times in 10.");
  await expect(duel.locator("polygon")).toHaveCount(3);
  await box(page, "Your opponent's candies").fill("100");
  await expect(duel).toContainText("By round 4 it is over half the time.");
  const battle = await open("battle", { attacker: plain(1, 0.5), defender: plain(1, 0.5) });
  await unfold(page, "How long will it take?");
  await expect(battle).toContainText("By round 2 it is over 9 times in 10.");
  await expect(battle.locator("polygon")).toHaveCount(4);
});

test("how unlucky was I: a bar gives the chance of that or worse", async ({ page, open }) => {
  const calculator = await open("battle", LAND);
  const { survivors } = battle(LAND).attacker;
  const reads = (left) =>
    expect(calculator).toContainText(
      `Exactly ${left} left: ${percent(survivors[left])}. That or fewer: ${percent(sum(survivors.slice(0, left + 1)))}.`,
    );
  const bars = slider(page, "The attacker's survivors");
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
      if (message.name && message.name !== "usualPlay") window.jobs.push(message.name);
      postMessage.call(this, message);
    };
  });
  const calculator = await open("battle", LAND);
  await calculator.evaluate((element) => Object.assign(element, { view: { open: ["timeline"] } }));
  await button(page, "More: Attacker Tank").click();
  await expect(calculator.getByRole("status")).toContainText(
    percent(battle({ ...LAND, attacker: army({ infantry: 4, tank: 3 }) }).captures),
  );
  expect(await page.evaluate(() => window.jobs)).toEqual([]);
  await calculator.locator(".reply").scrollIntoViewIfNeeded();
  await expect(calculator).toContainText("half the time");
  expect(await page.evaluate(() => window.jobs)).toEqual(["battleLength"]);
});

test("however many cards are open, one worker is left waiting", async ({ page, open }) => {
  await page.setViewportSize({ width: 1200, height: 9000 });
  const calculator = await open("battle", LAND, { open: ["needed", "buy", "retreat", "map", "timeline"] });
  await expect(calculator.locator(".reply[aria-busy=false]")).toHaveCount(5);
  await expect.poll(() => page.workers()).toHaveLength(1);
});
