// A battle's result, for a person to read in a terminal.
import type { Battle, BattleResult, Role } from "../core.ts";
import { Format } from "../format.ts";
import { aim, chanceOfOthers, OUTCOMES } from "../outcomes.ts";

const format = new Format("en");

export function summary(battle: Battle, result: BattleResult): string {
  const { errorBound } = result;
  const outcomes = OUTCOMES.filter(({ key }) => key.endsWith("Wins") || result[key] > 0).map(({ key, label }) =>
    row(label, format.chance(result[key], errorBound, chanceOfOthers(result, key))),
  );
  const captures =
    result.captures === undefined
      ? []
      : [row("Attacker captures", format.chance(result.captures, errorBound, aim(result).rest))];
  const rounds = row("Expected rounds", format.number(result.expectedRounds, 2));
  return [
    ...captures,
    ...outcomes,
    rounds,
    ...side("attacker", battle, result),
    ...side("defender", battle, result),
    "",
  ].join("\n");
}

function side(role: Role, battle: Battle, result: BattleResult): string[] {
  const { expectedSurvivors, expectedCostLost } = result[role];
  const groups = battle[role].units.map(({ name, type, count = 0 }, index) => {
    // A name must not be able to send commands to the terminal.
    const label = (name ?? type ?? `group ${index + 1}`).replace(/\p{Cc}/gu, "\ufffd").trim();
    return row(`  ${label}`, `${format.number(expectedSurvivors[index] ?? 0, 2)} of ${format.number(count)} left`);
  });
  return ["", `The ${role}, on average`, ...groups, row("  cost lost", format.number(expectedCostLost, 2))];
}

function row(label: string, figure: string): string {
  return `${label.padEnd(19)} ${figure}`;
}
