// `playOut`, by following it.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { battle, bestRetreat, campaign, playOut } from "oddsmith";
import { AXIS, army, assertClose, atBest, check, sum, TWILIGHT, toTheEnd } from "../support/battles.js";
import { mayRetreat } from "../support/legal.js";
import { between, randomBattles, randomEclipse, randomFactions } from "../support/random.js";
import { randomCampaigns } from "../support/random-campaigns.js";
import { mixedBattles } from "../support/random-mixtures.js";
import { randomGameBattles } from "../support/random-rule-sets.js";

const land = (attacker, defender, game = AXIS) => ({ game, theatre: "land", attacker, defender });
const sea = (attacker, defender, game = AXIS) => ({ game, theatre: "sea", attacker, defender });
const space = (attacker, defender) => ({ game: TWILIGHT, theatre: "space", attacker, defender });
const picks = fc.array(fc.nat(), { minLength: 30, maxLength: 30 });
const isSmall = ({ attacker, defender }) => sum([...attacker.units, ...defender.units].map(({ count }) => count)) < 7;

/** Each point of one way that the battle can go. A choice is the first, unless `anyChoice`. */
function* line(input, picks, question, anyChoice) {
  const moves = [];
  for (const pick of picks) {
    const node = playOut(input, moves, question);
    yield node;
    if (node.kind === "end") return;
    moves.push(node.kind === "roll" || anyChoice ? pick % node.options.length : 0);
  }
}

test("playOut has work left for the last moves of a late battle with many cards", () => {
  const input = {
    game: "twilight-imperium-4",
    attacker: {
      faction: "hacan",
      units: { fighter: 6, "destroyer-2": 1, "cruiser-2": 1, "dreadnought-2": 2, flagship: 1, "war-sun": 1 },
      effects: ["duranium-armor", "fighter-prototype", "emergency-repairs", "courageous-to-the-end"],
    },
    defender: {
      faction: "saar",
      units: { fighter: 5, "destroyer-2": 1, "cruiser-2": 1, carrier: 2, "dreadnought-2": 2, flagship: 1 },
      effects: ["duranium-armor", "assault-cannon", "courageous-to-the-end", "emergency-repairs"],
    },
  };
  const moves = [];
  let node = playOut(input);
  // With seven times the work, the search gives 74.75%. An attacker that gives up its destroyer wins 59%.
  assertClose(node.chance, 0.7475, 0.0025);
  while (node.kind !== "end") {
    moves.push(node.kind === "roll" ? node.options.length >> 1 : 0);
    node = playOut(input, moves);
  }
  assert.ok(moves.length > 20);
});

test("playOut follows a real land battle to its end", () => {
  const input = land(
    army({
      infantry: 25,
      "mechanized-infantry": 10,
      artillery: 8,
      tank: 15,
      fighter: 5,
      "tactical-bomber": 5,
      bomber: 3,
    }),
    army({ infantry: 55, artillery: 6, tank: 3, antiaircraft: 4, fighter: 9, "tactical-bomber": 1 }),
    "axis-allies-1940",
  );
  const moves = [];
  let node = playOut(input);
  assertClose(node.chance, battle(input).success, 1e-9);
  while (node.kind !== "end") {
    const chances = node.options.map(({ probability = 0 }) => probability);
    moves.push(chances.indexOf(Math.max(...chances)));
    node = playOut(input, moves);
  }
  assert.equal(node.outcome, "defenderWins");
});

test("playOut gives the same result whatever was asked before", () => {
  const input = sea(army({ submarine: 2, destroyer: 1, fighter: 2 }), army({ submarine: 1, cruiser: 2, carrier: 1 }));
  const lines = [[], [1], [1, 1], [1, 1, 1], [1, 1], [1, 0, 1], [0, 1, 1, 1], [1, 1, 1, 1]];
  const afresh = (moves) => playOut(land(army({ tank: 1 }), army({ tank: 1 }))) && playOut(input, moves);
  assert.deepEqual(
    lines.map((moves) => playOut(input, moves)),
    lines.map(afresh),
  );
});

/** The chance of success when each choice is the first, as far as the likelier rolls go. */
function followed(input, moves, reach, depth) {
  const node = playOut(input, moves);
  if (node.kind === "end" || reach < 0.004 || depth === 0) return node.chance;
  if (node.kind === "choice") {
    const sign = node.side === "attacker" ? 1 : -1;
    assert.ok(
      node.options.length > 1 && node.options.every(({ chance }) => sign * (chance - node.options[0].chance) < 1e-9),
    );
    return followed(input, [...moves, 0], reach, depth - 1);
  }
  assertClose(sum(node.options.map(({ probability }) => probability)), 1);
  return sum(
    node.options.map(
      ({ probability }, move) => probability * followed(input, [...moves, move], reach * probability, depth - 1),
    ),
  );
}

for (const [name, battles] of Object.entries({
  "rule sets": randomGameBattles(3),
  games: fc.oneof(...Object.values(randomBattles(1))).map(atBest),
  factions: fc
    .oneof(randomFactions("space"), randomFactions("ground"))
    .map(atBest)
    .filter(
      (input) => sum([input.attacker, input.defender].flatMap(({ units }) => units.map(({ count }) => count))) < 6,
    ),
  eclipse: randomEclipse(),
}))
  test(`playOut's chances add up, and following it earns them: ${name}`, () => {
    check(25, battles, fc.array(fc.nat(), { minLength: 60, maxLength: 60 }), (input, picks) => {
      const { success, targeting } = battle(input);
      fc.pre(targeting === "best");
      assertClose(followed(input, [], 1, 4), success, 1e-8);
      // A player may take any move, and the battle goes on from there.
      let [moves, node] = [[], playOut(input)];
      for (const pick of picks) {
        if (node.kind === "end") break;
        const { chance } = node.options[pick % node.options.length];
        moves = [...moves, pick % node.options.length];
        node = playOut(input, moves);
        assertClose(node.chance, chance);
        const promised =
          node.kind === "roll"
            ? sum(node.options.map((option) => option.probability * option.chance))
            : node.options[0]?.chance;
        if (node.kind === "end")
          assert.ok(
            Math.abs(chance - Math.round(chance)) < 1e-9 &&
              (chance < 0.5 || /attackerWins|defenderRetreats/.test(node.outcome)),
          );
        else assertClose(promised, chance, 1e-8);
      }
    });
  });

test("playOut says what to lose and what to play, and names a move that it did not offer", () => {
  const input = space(army({ "war-sun": 1, fighter: 2 }), army({ dreadnought: 1 }, { effects: ["direct-hit"] }));
  const hit = playOut(input, [0, 1]);
  assert.deepEqual([hit.kind, hit.side, hit.round], ["choice", "attacker", 1]);
  assert.deepEqual(
    hit.options.map(({ lost, damaged }) => [lost, damaged]),
    [
      [
        [0, 1],
        [0, 0],
      ],
      [
        [0, 0],
        [1, 0],
      ],
    ],
  );
  const answer = playOut(input, [0, 1, 1]);
  assert.deepEqual([answer.side, answer.of, answer.attacker[0].damage], ["defender", "attacker", [1]]);
  assert.deepEqual([answer.options[0].played, answer.options[0].lost], [["direct-hit"], [1, 0]]);
  assert.throws(() => playOut(input, [0, 1, 2]), {
    field: "moves[2]",
    message: /2 is not an index into the 2 options/,
  });
  assert.throws(() => playOut(input, [2, 0, 0]), { field: "moves[2]", message: /over/ });
  assert.throws(() => playOut(input, [0.5]), { field: "moves[0]" });
});

test("following the moves for profit earns what `bestRetreat` claims", () => {
  check(
    25,
    fc.noBias(randomGameBattles(2)),
    between(0, 12),
    fc.constantFrom("attacker", "defender"),
    (input, prize, side) => {
      const [question, sign] = [{ prize, side }, side === "attacker" ? 1 : -1];
      const lost = (role, node) =>
        sum(
          input[role].units.map(
            ({ type, count }, place) =>
              (count - node[role][place].count) * input.game.units.find((row) => row.type === type).cost,
          ),
        );
      const earned = (moves, reach) => {
        const node = playOut(input, moves, question);
        if (node.kind === "end") {
          const hasPrize = side === "attacker" ? node.chance > 0.5 : node.outcome === "defenderWins";
          return sign * (lost("defender", node) - lost("attacker", node)) + (hasPrize ? prize : 0);
        }
        if (reach < 0.01) return node.expectedProfit;
        if (node.kind === "choice") return earned([...moves, 0], reach);
        return sum(
          node.options.map(
            ({ probability }, move) => probability * earned([...moves, move], reach * probability * 0.9),
          ),
        );
      };
      const { expectedProfit } = bestRetreat(input, question);
      assertClose([playOut(input, [], question).expectedProfit, earned([], 1)], [expectedProfit, expectedProfit], 1e-8);
    },
  );
});

test("a retreat is offered only to the side that asks, and only where the game has one", () => {
  const battles = fc.oneof(...Object.values(randomBattles(1))).map(toTheEnd);
  check(60, battles, picks, (input, picks) => {
    for (const { kind, side, options } of line(input, picks, { prize: 3 }, true))
      if (options.some(({ retreats }) => retreats))
        assert.ok(kind === "choice" && side === "attacker" && mayRetreat(input));
  });
  // Where it is announced, it comes before the round's dice, and after the space cannon.
  const input = space(army({ cruiser: 1 }), army({ dreadnought: 2, pds: 1 }));
  const [cannon, announce] = [[], [0]].map((moves) => playOut(input, moves, { prize: 0 }));
  assert.deepEqual(
    [cannon.volley, cannon.by, announce.round, announce.options[0].retreats],
    ["space-cannon", [1], 1, true],
  );
  assert.equal(playOut(input, [0, 0, 0, 0], { prize: 0 }).outcome, "attackerRetreats");
});

const campaigns = randomCampaigns();
for (const [name, battles] of Object.entries({
  games: fc.oneof(...Object.values(randomBattles(1))).map(atBest),
  factions: fc.oneof(randomFactions("space"), randomFactions("ground")).map(atBest).filter(isSmall),
  eclipse: randomEclipse(),
  mixtures: mixedBattles.map(atBest),
  campaigns: fc.oneof(campaigns.land, campaigns.landing, campaigns["cargo on board"]).filter(isSmall),
}))
  test(`a position has the chance that its round began with: ${name}`, () => {
    check(40, battles, picks, (given, picks) => {
      const input = JSON.parse(JSON.stringify(given, (key, value) => (key === "belowChance" ? undefined : value)));
      let round = -1;
      for (const { position, chance, targeting, ...node } of line(input, picks)) {
        fc.pre(targeting !== "rule");
        if (node.kind === "end" || node.round === round) continue;
        assertClose(
          input.then ? campaign(position).held : battle(position).success,
          chance,
          1e-8,
          `round ${node.round}`,
        );
        round = node.round;
      }
    });
  });

test("a card that the enemy shows can be added to the position", () => {
  const { position, round } = playOut(space(army({ cruiser: 2 }), army({ cruiser: 2 })), [1, 0]);
  const holding = (input) => battle({ ...input, defender: { ...input.defender, effects: ["morale-boost"] } }).success;
  assert.equal(round, 2);
  assertClose(holding(position), holding(space(army({ cruiser: 2 }), army({ cruiser: 1 }))));
});

test("what happens without a question is told", () => {
  const siege = {
    game: "war-of-the-ring",
    theatre: "siege",
    attacker: army({ regular: 0, elite: 1 }),
    defender: army({ regular: 2 }),
  };
  const told = playOut(siege, [1, 0]).happened.map(({ of, cause, lost }) => [of, cause, lost]);
  assert.deepEqual(told, [
    ["defender", "hits", [1]],
    ["attacker", "toll", [0, 1]],
  ]);
});

test("kamikaze are all declared before any is rolled", () => {
  const input = sea(
    army({ destroyer: 1, cruiser: 1 }),
    army({ submarine: 1 }, { effects: ["kamikaze", "kamikaze"] }),
    "axis-allies-1940",
  );
  const nodes = [...line(input, Array(6).fill(0))];
  const roll = nodes.find(({ kind }) => kind === "roll");
  assert.deepEqual(
    nodes.slice(0, nodes.indexOf(roll)).map(({ options }) => sum(options[0].aimed)),
    [0, 1, 0, 1],
  );
  assert.ok(roll.effect === "kamikaze" && roll.at !== undefined);
});

test("a position remembers what its lists no longer show", () => {
  // A mech that took the first hit of the combat cannot be repaired in round one.
  const armoured = army({ mech: 1 }, { effects: ["duranium-armor"] });
  const ground = {
    game: TWILIGHT,
    theatre: "ground",
    attacker: armoured,
    defender: army({ infantry: 1 }, { effects: ["magen-defense-grid"] }),
  };
  const first = playOut(ground);
  assertClose(battle(first.position).success, first.chance);
  // Fighters whose carrier is gone are stranded at the end, and have no dock.
  const carried = space(army({ carrier: 1, fighter: 1 }, { order: "listed" }), army({ cruiser: 1 }));
  const { position } = [...line(carried, [0, 1, 0])].at(-1);
  assert.deepEqual(
    [position.attacker.units.map(({ count }) => count), battle(position).attacker.survivors[0]],
    [[0, 1], 1],
  );
});

test("an order to retreat below a chance holds after any move", () => {
  const attacker = army({ infantry: 1, mech: 1 }, { retreat: { belowChance: 0.21 } });
  const { options } = playOut(
    { game: TWILIGHT, theatre: "ground", attacker, defender: army({ mech: 1 }) },
    [0, 1, 0, 0, 1],
  );
  assert.deepEqual(
    options.map(({ chance }) => chance),
    [0, 0],
  );
});
