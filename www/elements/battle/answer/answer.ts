// A battle's answer. Its headline, its bar, the map and the advice all use the measure that is named here.

import type { BattleResult, Outcomes, Role, UsualPlay } from "../../../../js/battles/guarded.ts";
import { aim, OUTCOMES, SEARCH_ERROR_BOUND } from "../../../../js/outcomes.ts";
import { type Answer, lengthSentence, oddsSentence } from "../../calculator/answer.ts";
import type { Tone } from "../../charts/frame.ts";
import type { Words } from "../../words/words.ts";
import { type Odds, successIn } from "../engine/odds.ts";
import { armyText, type Board, effectName, money, ROLE_TONES, unitName } from "../model/board.ts";
import { ROLES } from "../model/document.ts";

export function measureOf(odds: Odds, role: Role): ReturnType<typeof aimOf> | "end" {
  return odds.campaign ? "end" : aimOf(odds, role);
}

/** What a side is fighting for in one battle. */
export function aimOf({ captures, defenderRetreats }: Outcomes, role: Role): "capture" | "hold" | "clear" | "attacker" {
  if (role === "defender") return "hold";
  return captures !== undefined ? "capture" : defenderRetreats > 0 ? "clear" : "attacker";
}

/** A change in a chance, in percentage points. */
export function gainText({ say, format }: Words, gain: number): string {
  return Math.abs(gain) < 1e-9
    ? say("noDifference")
    : say("points", { points: format.signed(100 * gain, Math.abs(gain) < 1e-3 ? 3 : 1) });
}

const TONES = {
  attackerWins: "first",
  defenderRetreats: "second-pale",
  bothDestroyed: "both",
  stalemate: "neutral",
  attackerRetreats: "retreat",
  defenderWins: "second",
} as const;

export interface Ending {
  label: string;
  tone: Tone;
  share(outcomes: Outcomes): number;
}

/** The ways in which the battle can end, from the attacker's best to its worst. */
export function endingsOf({ say }: Words, result: BattleResult): Ending[] {
  const endings = OUTCOMES.map(
    ({ key }): Ending => ({ label: say(`outcome.${key}`), tone: TONES[key], share: (row) => row[key] }),
  );
  if (result.captures === undefined) return endings;
  const captured: Ending[] = [
    { label: say("outcome.captured"), tone: "first", share: (row) => row.captures ?? 0 },
    { label: say("outcome.uncaptured"), tone: "first-pale", share: (row) => row.attackerWins - (row.captures ?? 0) },
  ];
  // A defence with nobody in the battle, such as guns that fire from outside it, cannot be destroyed.
  if (result.defender.survivors.length > 1) return [...captured, ...endings.slice(1)];
  return [
    ...captured,
    {
      label: say("outcome.held"),
      tone: "second",
      share: (row) => aim(row, "defender").chance - row.attackerWins + (row.captures ?? 0),
    },
  ];
}

export function meanSwing({ attacker, defender }: BattleResult): number {
  return defender.expectedCostLost - attacker.expectedCostLost;
}

export function battleAnswer(board: Board, odds: Odds, usual: UsualPlay | undefined): Answer {
  const { format, say, view } = board;
  if (odds.estimate !== undefined) return estimated(board, odds, odds.estimate);
  const [success, measure] = [successIn(odds, view.side), measureOf(odds, view.side)];
  const swing = (odds.campaign?.expectedSwing ?? meanSwing(odds)) * (view.side === "attacker" ? 1 : -1);
  const hasCosts = swing !== 0 || odds.costSwing.some(({ swing }) => swing !== 0);
  const sentence = oddsSentence(board, measure, success);
  return {
    label: say(`${measure}.label`),
    figure: format.chance(success.chance, success.errorBound, success.rest),
    tone: ROLE_TONES[view.side],
    aside: hasCosts ? { figure: money(board, format.signed(swing, 1)), label: say("costSwing") } : undefined,
    ...(odds.campaign
      ? { sentence, shares: holders(board, odds) }
      : {
          sentence: whatIsDestroyed(board, odds) ?? `${sentence} ${lengthSentence(board, odds.expectedRounds)}`,
          shares: sharesOf(board, odds),
        }),
    ...(usual && { sentence: comparison(board, usual, hasCosts) }),
  };
}

/** Only the one chance is known so far, and only roughly. */
function estimated({ format, say, view }: Board, odds: Odds, estimate: number): Answer {
  const share = (role: Role) => (role === "attacker" ? estimate : 1 - estimate);
  const text = (role: Role) => `≈${format.percent(share(role), 0)}`;
  const label = (role: Role) => say(odds.campaign ? `holder.${role}` : role);
  return {
    label: say(`${measureOf(odds, view.side)}.label`),
    figure: text(view.side),
    tone: ROLE_TONES[view.side],
    sentence: "",
    shares: ROLES.map((role) => ({ label: label(role), tone: ROLE_TONES[role], share: share(role), text: text(role) })),
  };
}

/** Players compare us with calculators that assume the usual order, and must see at once why the figure differs. */
function comparison(board: Board, { chance, swing, side, reason, place }: UsualPlay, hasCosts: boolean): string {
  const { input, view, format, say } = board;
  const isAttacker = view.side === "attacker";
  const figures = [format.chance(isAttacker ? chance : 1 - chance, SEARCH_ERROR_BOUND)];
  if (hasCosts) figures.push(money(board, format.signed(isAttacker ? swing : -swing, 1)));
  const name =
    reason === "declines"
      ? effectName(board, side, input[side].effects?.[place] ?? "")
      : unitName(board, side, input[side].units[place] ?? {}, place);
  return say("inUsualOrder", {
    figures: figures.join(", "),
    side: say(side),
    reason: say(`reason.${reason}`, { name }),
  });
}

function holders({ say, format }: Board, odds: Odds): Answer["shares"] {
  return ROLES.map((role) => {
    const { chance, errorBound, rest } = successIn(odds, role);
    return {
      label: say(`holder.${role}`),
      tone: ROLE_TONES[role],
      share: chance,
      text: format.chance(chance, errorBound, rest),
    };
  });
}

function sharesOf(board: Board, result: BattleResult): Answer["shares"] {
  // Less than this is what subtracting one outcome from another leaves behind.
  const shares = endingsOf(board, result)
    .map(({ label, tone, share }) => ({ label, tone, share: share(result) }))
    .filter(({ share, tone }) => share > (tone === "first-pale" ? 1e-12 : 0));
  const others = (one: object) => shares.reduce((sum, other) => (other === one ? sum : sum + other.share), 0);
  return shares.map((one) => ({ ...one, text: board.format.chance(one.share, result.errorBound, others(one)) }));
}

/** Where the battle mostly stalls, or is over before a die is rolled, "who wins?" is the wrong question. */
function whatIsDestroyed(board: Board, result: BattleResult): string | undefined {
  const { input, format, say, list } = board;
  if (result.stalemate <= result.attackerWins && result.expectedRounds > 0) return undefined;
  const lost = input.defender.units.flatMap((unit, index) => {
    const [none = 0, ...some] = result.defender.survivorsByGroup[index] ?? [];
    if (!unit.count || none === 0) return [];
    const name = say("times", { count: unit.count, name: unitName(board, "defender", unit, index) });
    return `${name} (${format.chance(
      none,
      result.errorBound,
      some.reduce((sum, chance) => sum + chance, 0),
    )})`;
  });
  return lost.length > 0 ? say("destroys", { units: list(lost) }) : undefined;
}

/** "Risk: 10 × Army against 8 × Army". */
export function battleQuestion(board: Board): string {
  const { input, game, say, named } = board;
  const [attacker = "", defender = ""] = ROLES.map((role) => {
    const { faction, effects = [] } = input[role];
    const extras = [faction ?? [], effects].flat().map((id) => effectName(board, role, id));
    return armyText(board, role) + (extras.length > 0 ? ` (${extras.join(", ")})` : "");
  });
  return (
    (game.name ? `${named(game.name)} – ` : "") +
    say("against", { attacker, defender }) +
    (input.then?.length ? say("andSteps", { count: input.then.length }) : "")
  );
}
