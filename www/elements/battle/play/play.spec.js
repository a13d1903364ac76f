// Battles played out at the table, on a phone.
import { battle, bestRetreat, games, playOut } from "oddsmith";
import { box, button, expect, figure, inputOf, percent, test } from "../../../../tests/browser/fixtures.js";
import { AXIS, army, TWILIGHT } from "../../../../tests/support/battles.js";

test.use({ viewport: { width: 390, height: 760 }, hasTouch: true });

const next = (page) => page.locator(".next[aria-busy=false]");
const roll = (page, side, hits) =>
  button(next(page).getByRole("group", { name: `${side}: how many hits?` }), String(hits)).tap();
const take = (page, move) => button(next(page), `Take: ${move}`).tap();

test("the table and the headline follow the battle, through a slip, Undo and a reload", async ({ page, open }) => {
  const input = { game: AXIS, attacker: army({ infantry: 1, bomber: 1 }), defender: army({ infantry: 1 }) };
  const calculator = await open("battle", input, { open: ["play"], playsToWin: true });
  await roll(page, "Attacker", 0);
  await expect(page.locator(".next")).toBeFocused();
  await roll(page, "Defender", 1);
  await expect(next(page).getByRole("listitem").first()).toContainText("Lose 1 × Bomber. The best move");
  await page.reload();
  await take(page, "Lose 1 × Infantry.");
  await expect(box(page, "Attacker Infantry")).toHaveValue("0");
  await button(page, "Undo").tap();
  await take(page, "Lose 1 × Bomber.");
  await expect(figure(calculator)).toHaveText(percent(playOut(input, [0, 1, 0]).chance));
  await expect(box(page, "Attacker Bomber")).toHaveValue("0");
  await expect(page.locator(".log li")).toHaveText([
    /Attacker: lost 1 × Bomber/,
    /Defender: 1 hit/,
    /Attacker: 0 hits/,
  ]);
  await box(page, "Attacker Tank").fill("1");
  await expect(figure(calculator)).toHaveText(
    percent(battle({ ...input, attacker: army({ infantry: 1, tank: 1 }) }).success),
  );
  await button(page, "Start again").tap();
  await expect.poll(async () => (await inputOf(calculator)).attacker).toEqual(input.attacker);
});

test("a retreat is a move with its value, at the moment that the rules give it", async ({ page, open }) => {
  const input = {
    game: TWILIGHT,
    theatre: "space",
    attacker: army({ cruiser: 3 }),
    defender: army({ cruiser: 2, pds: 2 }),
  };
  const calculator = await open("battle", input, { open: ["retreat"], side: "defender", prize: 3 });
  const { expectedProfit } = bestRetreat(input, { side: "defender", prize: 3 });
  await expect(calculator).toContainText(`earns you +${Number(expectedProfit.toFixed(2))} resources`);
  await roll(page, "Defender", 1);
  const [stay, go] = playOut(input, [1], { side: "defender", prize: 3 }).options.map(
    ({ expectedProfit }) => expectedProfit,
  );
  // The cruiser that the cannon sank is no longer counted.
  await expect(next(page).getByRole("listitem")).toContainText(
    [stay, go].map((profit) => `${Number((profit - 2).toFixed(2))} res`),
  );
  await take(page, "Announce a retreat.");
  await roll(page, "Attacker", 1);
  await roll(page, "Defender", 0);
  await expect(next(page)).toHaveText("Defender retreats");
  await button(page, "End, and keep the survivors").tap();
  expect(await inputOf(calculator)).toEqual({
    ...input,
    attacker: army({ cruiser: 2 }),
    defender: army({ cruiser: 1, pds: 2 }),
  });
});

test("a card that they could be holding is added in the middle of a round", async ({ page, open }) => {
  const input = { game: TWILIGHT, theatre: "space", attacker: army({ cruiser: 2 }), defender: army({ cruiser: 2 }) };
  const calculator = await open("battle", input, { open: ["holding"], playsToWin: true });
  await roll(page, "Attacker", 2);
  await calculator.locator(".reply").scrollIntoViewIfNeeded();
  const against = (id) => battle({ ...input, defender: { ...input.defender, effects: [id] } }).success;
  const cards = games()
    .find(({ id }) => id === TWILIGHT)
    .effects.filter(({ secret }) => secret);
  await expect(calculator.locator(".reply[aria-busy=false] li").first()).toContainText(
    percent(Math.min(...cards.map(({ id }) => against(id)))),
  );
  await button(page, "Apply: Shields Holding").tap();
  await roll(page, "Defender", 0);
  await take(page, "Play Shields Holding.");
  await expect(figure(calculator)).toHaveText(percent(battle(input).success));
  await expect.poll(async () => (await inputOf(calculator)).defender).toEqual(input.defender);
});

test("a double tap enters one roll, and the moves in an older view go on", async ({ page, open }) => {
  const input = { game: AXIS, theatre: "land", attacker: army({ tank: 2 }), defender: army({ tank: 2 }) };
  await open("battle", input, { open: ["play"], played: { battle: JSON.stringify(input), moves: [1, 0], counts: [] } });
  await expect(box(page, "Defender Tank")).toHaveValue("1");
  await button(next(page), "0").dblclick();
  await expect(page.locator(".log li").first()).toContainText("Attacker: 0 hits");
});

for (const { id } of games())
  test(`a whole battle is played to its end: ${id}`, async ({ page, open }) => {
    const calculator = await open(id);
    await button(page, "Play it out").tap();
    for (let taps = 0; ; taps++) {
      await expect(next(page)).toBeVisible();
      const [numbers, moves] = [next(page).locator(".numbers button"), next(page).locator("li button")];
      const [results, choices] = await Promise.all([numbers.count(), moves.count()]);
      if (results + choices === 0 && /over/.test(await calculator.locator("[part=sentence]").textContent())) break;
      if (results + choices > 0) await (results > 0 ? numbers.nth(Math.floor(results / 2)) : moves.first()).tap();
      expect(taps).toBeLessThan(200);
    }
    await expect(figure(calculator)).toHaveText(/^(0|100)%$/);
    await expect(calculator).not.toContainText(/undefined|NaN|\{\w+\}/);
  });

test("a card that has dice rolled again is offered once both sides have rolled", async ({ page, open }) => {
  const attacker = { ...army({ cruiser: 1 }), effects: ["thundarian"] };
  const input = { game: TWILIGHT, attacker, defender: army({ cruiser: 1 }) };
  await open("battle", input, { open: ["play"], playsToWin: true });
  await roll(page, "Attacker", 0);
  await roll(page, "Defender", 1);
  const best = next(page).getByRole("listitem").first();
  await expect(best).toContainText("Thundarian");
  await best.getByRole("button").tap();
  await roll(page, "Attacker", 1);
  await roll(page, "Defender", 0);
  await expect(page.locator(".log li").first()).toContainText("Defender: lost 1 × Cruiser");
});
