// A battle's answer and its survivor charts.
import { aim, chanceOfOthers, OUTCOMES, type OutcomeKey } from "../../../js/outcomes.ts";
import { type Answer, howLong, howOften } from "../answer.ts";
import { survivorChart } from "../charts/bars.ts";
import type { Tone } from "../charts/frame.ts";
import type { Context } from "../context.ts";
import type { Battle, BattleResult } from "../engine/core.ts";
import { ROLE_NAMES, ROLE_TONES, ROLES } from "./game.ts";

export const OUTCOME_TONES: Record<OutcomeKey, Tone> = {
  attackerWins: "first",
  bothDestroyed: "both",
  stalemate: "neutral",
  attackerRetreats: "retreat",
  defenderWins: "second",
};

export function battleAnswer({ format }: Context<Battle>, result: BattleResult): Answer {
  const { errorBound, captures, expectedRounds } = result;
  const { chance, rest } = aim(result);
  const verb = captures === undefined ? "win" : "capture";
  return {
    label: `chance to ${verb}`,
    figure: format.chance(chance, errorBound, rest),
    sentence: `The attacker ${verb}s ${howOften(format, chance, rest, errorBound)}, ${howLong(format, expectedRounds)}.`,
    shares: OUTCOMES.filter(({ key }) => result[key] > 0).map(({ key, label }) => ({
      label,
      tone: OUTCOME_TONES[key],
      share: result[key],
      text: format.chance(result[key], errorBound, chanceOfOthers(result, key)),
    })),
  };
}

export function battleCharts({ format }: Context<Battle>, result: BattleResult): unknown {
  return ROLES.map((role) => {
    const { survivors, expectedSurvivors, expectedCostLost } = result[role];
    const left = `${format.about(expectedSurvivors.reduce((sum, units) => sum + units, 0))} of ${format.number(survivors.length - 1)}`;
    const cost = expectedCostLost > 0 ? `, and the losses cost ${format.about(expectedCostLost)}` : "";
    const summary = `On average ${left} are left${cost}.`;
    return survivorChart({
      title: `${ROLE_NAMES[role]}'s survivors`,
      tone: ROLE_TONES[role],
      chances: survivors,
      errorBound: result.errorBound,
      summary,
      format,
    });
  });
}
