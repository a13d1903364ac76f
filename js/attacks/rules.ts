// What the page and the command read from an attack's rule set, and from its result.
import {
  type Attack,
  type AttackResult,
  type AttackRuleSet,
  attackGameId,
  attackGames,
  type Label,
} from "./guarded.ts";

let builtIn: AttackRuleSet[] | undefined;

export function builtInGames(): AttackRuleSet[] {
  builtIn ??= attackGames();
  return builtIn;
}

/** Throws if the game is unknown, or its rule set has a fault. */
export function rulesOf(game: Attack["game"]): AttackRuleSet {
  const id = attackGameId({ game });
  return rulesOfChecked(typeof game === "string" ? id : game);
}

/** For a built-in game's exact id, or a rule set that has been checked. */
export function rulesOfChecked(game: Attack["game"]): AttackRuleSet {
  return typeof game === "string" ? (builtInGames().find(({ id }) => id === game) as AttackRuleSet) : game;
}

/** In the order of a result, with their English names. */
export function totalsOf({ allocate = [], totals = [] }: AttackRuleSet): Required<Label>[] {
  const losses = [
    { id: "damage", name: "Damage" },
    { id: "slain", name: "Models lost" },
  ];
  return [...(allocate.length > 0 ? losses : []), ...totals.map(({ id, name = id }) => ({ id, name }))];
}

/** Entry k is the chance of k or more. */
export function atLeast(chances: number[]): number[] {
  const sums = [...chances];
  for (let count = sums.length - 2; count >= 0; count--) sums[count] = (sums[count] ?? 0) + (sums[count + 1] ?? 0);
  return sums.map((sum, count) => (chances.slice(0, count).some(Boolean) ? Math.min(sum, 1 - Number.EPSILON) : 1));
}

/** The chance of the goal, or else of destroying the target, and the mean of the game's first total. */
export function headline(
  { chance, destroyed, expected }: AttackResult,
  rules: AttackRuleSet,
): { chance: number | undefined; mean: number } {
  return { chance: chance ?? destroyed, mean: expected[totalsOf(rules)[0]?.id ?? ""] ?? 0 };
}
