// Rules that are easy to get wrong, each with its value by hand or by the referee.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { battle, bestRetreat, campaign, duelText, raid, unitsNeeded } from "oddsmith";
import { AXIS, army, assertClose, check, plain, scripted, sum, TWILIGHT } from "../support/battles.js";
import { bestProfit, bruteForce } from "../support/oracle.js";
import { randomHouseRules } from "../support/random.js";

const inGame = (game, theatre) => (attacker, defender, options) => ({ game, theatre, attacker, defender, options });
const [land, sea, space, ground] = [
  inGame(AXIS, "land"),
  inGame(AXIS, "sea"),
  inGame(TWILIGHT, "space"),
  inGame(TWILIGHT, "ground"),
];

/** The result has these figures, to three places, and is the referee's in full. */
function holds(input, figures) {
  const { swings: _, ...expected } = bruteForce(input);
  assertClose(battle(input), expected);
  assertClose(battle(input), figures, 5e-4);
}

describe("Axis & Allies", () => {
  test("one ship bombards for each land unit landed, the best first", () => {
    holds(land(army({ infantry: 1, battleship: 4 }), army({ infantry: 3 })), { attackerWins: 0.014 });
    const wins = (attacker) => battle(land(army(attacker), army({ infantry: 3 }))).attackerWins;
    assert.equal(wins({ infantry: 1, cruiser: 2, battleship: 1 }), wins({ infantry: 1, battleship: 1 }));
    assert.equal(wins({ fighter: 2, battleship: 2 }), wins({ fighter: 2 }));
  });

  test("transports are lost at once when their escort and the attacker cannot hit each other", () => {
    holds(sea(army({ fighter: 1 }, { retreat: { afterRound: 1 } }), army({ submarine: 1, transport: 2 })), {
      defender: { expectedSurvivors: [1, 0] },
    });
  });

  test("defenceless units are lost before anyone submerges", () => {
    holds(sea(army({ submarine: 3 }, { submerge: true }), army({ transport: 2 })), { attackerWins: 1 });
  });

  test("submarines that all submerge are a stalemate", () => {
    const divers = army({ submarine: 2 }, { submerge: true });
    holds(sea(divers, divers), { stalemate: 1, attacker: { expectedSurvivors: [2] } });
  });

  test("as many hits as possible are taken", () => {
    holds(
      scripted(
        sea(
          army({ carrier: 1, submarine: 2, destroyer: 1, fighter: 2 }),
          army({ submarine: 2, carrier: 1, fighter: 2 }),
        ),
      ),
      { attackerWins: 0.501 },
    );
  });

  test("the best retreat covers states that only a bombardment reaches", () => {
    const input = scripted(
      land(army({ infantry: 2, fighter: 1, battleship: 1 }), army({ antiaircraft: 1, infantry: 4 }), { lowLuck: true }),
    );
    assertClose(bestRetreat(input).expectedProfit, bestProfit(input, 0));
    assertClose(bestRetreat(input).expectedProfit, -0.769, 5e-4);
  });

  test("seaborne units fight on when the rest retreat", () => {
    const units = [
      { type: "infantry", count: 1, seaborne: true },
      { type: "fighter", count: 1 },
    ];
    // The fighter leaves after a round in which nobody hit, and the infantry then wins one in four.
    holds(land({ units, order: "usual", retreat: { afterRound: 1 } }, army({ infantry: 1 })), {
      captures: (2 / 3) * (7 / 12 + 5 / 12 / 4),
      attackerRetreats: 5 / 36,
    });
  });

  test("aircraft without a carrier are stranded, and a damaged carrier of 1940 holds none", () => {
    const attacker = { units: [{ type: "submarine", count: 1, hitsOn: 6 }], retreat: { afterRound: 1 } };
    for (const [game, carriers] of [
      [AXIS, 0],
      ["axis-allies-1940", 1],
    ])
      holds(inGame(game, "sea")(attacker, army({ carrier: 1, fighter: 2 }), { stranded: true }), {
        defender: { expectedSurvivors: [carriers, 0] },
      });
  });

  test("in 1940 a tank raises a tactical bomber, and artillery raises mechanized infantry", () => {
    const missesAll = (attacker) =>
      battle(inGame("axis-allies-1940", "land")(army(attacker, { retreat: { afterRound: 1 } }), army({ infantry: 1 })))
        .defender.survivors[1];
    assertClose(missesAll({ tank: 1, "tactical-bomber": 2 }), (3 * 2 * 3) / 216);
    assertClose(missesAll({ artillery: 1, "mechanized-infantry": 2 }), (4 * 4 * 5) / 216);
  });

  test("the Anniversary gun fires at every aircraft, and is never a casualty", () => {
    holds(inGame("axis-allies-anniversary", "land")(army({ tank: 1, fighter: 5 }), army({ antiaircraft: 1 })), {
      captures: 1,
      attacker: { expectedSurvivors: [1, 25 / 6] },
      defender: { expectedCostLost: 0 },
    });
  });
});

describe("Twilight Imperium", () => {
  test("a retreat is announced before the dice", () => {
    assertClose(bestRetreat(space(army({ cruiser: 3 }), army({ cruiser: 3 }))).expectedProfit, 0.067, 5e-4);
    // It is announced at once, and one round is still fought.
    holds(space(army({ cruiser: 1 }, { retreat: { atUnitsLeft: 1 } }), army({ cruiser: 1 })), {
      attackerRetreats: 0.36,
    });
  });

  test("if both would retreat, the defender does", () => {
    const timid = army({ cruiser: 1 }, { retreat: { afterRound: 1 } });
    holds(space(timid, timid), { attackerRetreats: 0, defenderRetreats: 0.36 });
  });

  test("the defender keeps the planet when both sides die", () => {
    // One against one, a win, a loss and a double kill go as 21 : 21 : 9.
    assert.equal(
      unitsNeeded(ground(army({ infantry: 1 }), army({ infantry: 5 })), { side: "defender", unit: 0, target: 30 / 51 }),
      1,
    );
  });

  test("a side that holds its sustain damage loses its first units first", () => {
    const defender = { units: [{ type: "cruiser", count: 1, hitsOn: 1 }] };
    const left = (holdSustain) =>
      battle(space(army({ fighter: 1, dreadnought: 1 }, { holdSustain, retreat: { afterRound: 1 } }), defender))
        .attacker.expectedSurvivors;
    assertClose(
      [left(false), left(true)],
      [
        [1, 1],
        [0, 1],
      ],
    );
  });
});

test("Risk's attacker may win ties, or roll fewer dice", () => {
  const risk = (own, enemy, options) =>
    battle(inGame("risk")(army({ army: own }), army({ army: enemy }), options)).attackerWins;
  assertClose(risk(300, 800, { attackerWinsTies: true }), 0.8897, 5e-5);
  assertClose(risk(2, 1, { attackerDice: 1 }), 1 - (21 / 36) ** 2);
});

test("random house rules match the referee", () => {
  check(150, randomHouseRules(), (input) => holds(input, {}));
});

describe("raids", () => {
  test("each bomber that gets through rolls a die, with the edition's bonus, up to the capacity", () => {
    assertClose(raid({ game: AXIS, bombers: 1, capacity: 4 }), {
      damage: [6, 5, 5, 5, 15].map((ways) => ways / 36),
      expectedCostLost: 2,
    });
    assertClose(raid({ game: "axis-allies-1940", bombers: 3, capacity: 99 }).expectedDamage, 3 * (5 / 6) * 5.5);
    assertClose(sum(raid({ game: AXIS, bombers: 200, capacity: 700, escorts: 9, interceptors: 200 }).damage), 1);
  });

  test("an air battle comes first, in which escorts are lost before bombers", () => {
    const through = (game, escorts) => raid({ game, bombers: 1, escorts, interceptors: 1, capacity: 99 });
    // In 1942 the bomber fires first, and an interceptor that is left hits on 2. In 1940 both fire at once, on 1.
    assertClose(through(AXIS, 0).expectedDamage, (1 - (5 / 6) * (2 / 6)) * (5 / 6) * 3.5);
    assertClose(through("axis-allies-1940", 0).expectedDamage, (5 / 6) ** 2 * 5.5);
    assertClose(through("axis-allies-1940", 1), {
      expectedDamage: (5 / 6) * 5.5,
      expectedCostLost: 10 / 6 + 2,
      expectedDefenderCostLost: (10 * 11) / 36,
    });
  });
});

describe("names", () => {
  test("are read as people type them", () => {
    const typed = {
      game: "Axis & Allies 1942",
      attacker: army({ tanks: 2, inf: 1 }),
      defender: army({ "AA gun": 1, Fighters: 1 }),
    };
    assert.deepEqual(
      battle(typed),
      battle(land(army({ tank: 2, infantry: 1 }), army({ antiaircraft: 1, fighter: 1 }))),
    );
    assert.deepEqual(
      battle(space(army({ "Fighter II": 2 }), army({ war_sun: 1 }))),
      battle(space(army({ "fighter-2": 2 }), army({ "war-sun": 1 }))),
    );
  });

  test("one that could be several lists them", () => {
    assert.throws(() => battle({ game: "Axis & Allies", attacker: army({}), defender: army({}) }), {
      field: "game",
      messageId: "ambiguous",
      message: /1942.*1940/,
    });
  });
});

test("a key that has no meaning where it stands is refused by name", () => {
  const [tank, lands] = [army({ tank: 1 }), (type) => ({ units: [{ type, count: 1, seaborne: true }] })];
  for (const [field, call] of [
    ["defender.units[0].seaborne", () => battle(land(tank, lands("tank")))],
    ["attacker.units[0].seaborne", () => battle(land(lands("fighter"), tank))],
    ["defender.retreat", () => battle(land(tank, { ...tank, retreat: { afterRound: 1 } }))],
    ["attacker.retreat.whenOnly[0]", () => battle(land({ ...tank, retreat: { whenOnly: ["horses"] } }, tank))],
    ["options.attackerWinsTies", () => battle(land(tank, tank, { attackerWinsTies: true }))],
    ["game", () => raid({ game: "risk", bombers: 1, capacity: 1 })],
    ["bombers", () => raid({ game: AXIS, bombers: 201, capacity: 1 })],
    ["then[0].leave", () => campaign({ ...land(tank, tank), then: [{ kind: "wave", attacker: tank, leave: 1 }] })],
  ])
    assert.throws(call, { field });
});

test("the units needed are refused, not null, where the other side is past a limit", () => {
  assert.throws(
    () => unitsNeeded({ attacker: plain(1, 0.5), defender: plain(3000, 0.5, { hp: 2 }) }, { unit: 0, target: 0.5 }),
    { code: "too-large" },
  );
});

test("a line of duel text is a title only if a duel follows it and it could not be one", () => {
  for (const text of ["n=10 m=10 p=0.51 q=0.5\n", "n=10 m=10 p=0.51 q=0.5\n1 1 .5 .5\n", "Duels\n"])
    assert.throws(() => duelText(text), { field: "line 1" });
  assert.equal(duelText("Games of 2024-05-01, 18:30\n1 1 .5 .5\n"), "0.50\n");
  assert.equal(duelText("n,m,p,q,note\n1,1,.5,.5,x\n1,3,.5,.5\n"), "0.50\n0.25\n");
});
