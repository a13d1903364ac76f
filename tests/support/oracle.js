// Plays the referee's rules round by round: every way the dice can fall, or with sampled dice.
import { Referee } from "./referee.js";

const throws = [[[]]];

const everyWay = {
  hits(dice) {
    const roll = (chances, hit) =>
      [...chances, 0].map((chance, hits) => chance * (1 - hit) + (chances[hits - 1] ?? 0) * hit);
    return dice.reduce(roll, [1]).flatMap((chance, hits) => (chance > 0 ? [[hits, chance]] : []));
  },
  faces(count) {
    throws[count] ??= this.faces(count - 1).flatMap((faces) => [1, 2, 3, 4, 5, 6].map((face) => [...faces, face]));
    return throws[count];
  },
};

function sampled(seed) {
  let state = seed;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  return {
    hits: (dice) => [[dice.filter((hit) => random() < hit).length, 1]],
    faces: (count) => [Array.from({ length: count }, () => 1 + Math.floor(6 * random()))],
  };
}

const keyOf = (state) =>
  state.map((units) => units.map(({ group, hp, submerged }) => `${group}:${hp}${submerged ? "s" : ""}`)).join("|");

function advance(states, step) {
  const merged = new Map();
  for (const [state, mass] of states) {
    for (const [next, chance] of step(state)) {
      const key = keyOf(next);
      merged.set(key, [next, (merged.get(key)?.[1] ?? 0) + mass * chance]);
    }
  }
  return [...merged.values()];
}

/** The same state leads to the same states in every round after the first. */
function remembered(referee) {
  const known = new Map();
  return (state, round) => {
    const key = `${round === 1} ${keyOf(state)}`;
    if (!known.has(key))
      known.set(
        key,
        advance([[state, 1]], () => referee.round(state, round)),
      );
    return known.get(key);
  };
}

function emptyResult({ start, sides }) {
  const side = (index) => ({
    survivors: Array(start[index].length + 1).fill(0),
    expectedSurvivors: sides[index].units.map(() => 0),
    expectedCostLost: 0,
  });
  const outcomes = { attackerWins: 0, defenderWins: 0, bothDestroyed: 0, attackerRetreats: 0, stalemate: 0 };
  return { ...outcomes, expectedRounds: 0, attacker: side(0), defender: side(1), swings: {} };
}

function play(referee, playRound, weight, result) {
  let states = referee.openings().reduce(advance, [[referee.start, weight]]);
  for (let round = 0; states.length > 0; round++) {
    states = states.flatMap(([before, mass]) => {
      const [state, outcome = referee.retreats(state, round) && "attackerRetreats"] = referee.judge(before);
      if (!outcome) return mass > 1e-24 ? [[state, mass]] : [];
      result[outcome] += mass;
      if (referee.theatre === "land")
        result.captures = (result.captures ?? 0) + (referee.captures(state, outcome) ? mass : 0);
      const swing = referee.costLost(state, 1) - referee.costLost(state, 0);
      result.swings[swing] = (result.swings[swing] ?? 0) + mass;
      [result.attacker, result.defender].forEach((side, index) => {
        side.survivors[state[index].length] += mass;
        side.expectedCostLost += mass * referee.costLost(state, index);
        for (const { group } of state[index]) side.expectedSurvivors[group] += mass;
      });
      return [];
    });
    for (const [, mass] of states) result.expectedRounds += mass;
    states = advance(states, (state) => playRound(state, round + 1));
  }
  return result;
}

export function bruteForce(battle) {
  const referee = new Referee(battle, everyWay);
  return play(referee, remembered(referee), 1, emptyResult(referee));
}

export function simulate(battle, trials, seed) {
  const referee = new Referee(battle, sampled(seed));
  const result = emptyResult(referee);
  for (let trial = 0; trial < trials; trial++)
    play(referee, (state, round) => referee.round(state, round), 1 / trials, result);
  return result;
}

/** The highest expected profit, by trying both choices in every state. */
export function bestProfit(battle, prize) {
  const referee = new Referee(battle, everyWay);
  const playRound = remembered(referee);
  const worths = new Map();
  const mean = (states, worthOf) => states.reduce((sum, [state, chance]) => sum + chance * worthOf(state), 0);
  const swing = (state) => referee.costLost(state, 1) - referee.costLost(state, 0);
  const unlessOver = (goingOn) => (before) => {
    const [state, outcome] = referee.judge(before);
    return outcome ? swing(state) + (referee.captures(state, outcome) ? prize : 0) : goingOn(state);
  };
  const worth = unlessOver((state) => {
    const key = keyOf(state);
    if (!worths.has(key)) {
      const changes = playRound(state, 2).filter(([next]) => keyOf(next) !== key);
      worths.set(key, Math.max(swing(state), mean(changes, worth) / mean(changes, () => 1)));
    }
    return worths.get(key);
  });
  return mean(
    referee.openings().reduce(advance, [[referee.start, 1]]),
    unlessOver((state) => mean(playRound(state, 1), worth)),
  );
}
