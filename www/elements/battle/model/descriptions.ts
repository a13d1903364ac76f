// What Rust says of a game and of a campaign's steps, which is all that the page knows of the rules.
// It is remembered, since every frame asks, and the units make no difference to it.
import {
  type CampaignStep,
  type Description,
  describeGame,
  describeSteps,
  type Game,
  type Role,
  type Side,
  type StepDescription,
} from "../../../../js/battles/guarded.ts";
import { type BattleDocument, bySide, lookUp, stepsOf } from "./document.ts";

const MOST_REMEMBERED = 60;
const ofBuiltIn = new Map<string, unknown>();
const ofOwn = new WeakMap<object, Map<string, unknown>>();

function remembered<Question extends object, Answer>(
  game: Game | undefined,
  question: Question,
  ask: (question: Question & { game: Game | undefined }) => Answer,
): Answer {
  const isOwn = typeof game === "object" && game !== null;
  const known = isOwn ? (ofOwn.get(game) ?? new Map()) : ofBuiltIn;
  if (isOwn) ofOwn.set(game, known);
  const key = JSON.stringify([isOwn || game, question]);
  if (known.size > MOST_REMEMBERED) known.clear();
  if (!known.has(key)) known.set(key, ask({ ...question, game }));
  return known.get(key);
}

/** Without a theatre, it describes the first. */
export function descriptionOf(
  game: Game | undefined,
  theatre: string | undefined,
  side?: (role: Role) => Pick<Side, "faction" | "effects">,
): Description {
  return remembered(game, { theatre, ...bySide((role) => ({ units: [], ...side?.(role) })) }, describeGame);
}

export function stepDescriptions(doc: BattleDocument): StepDescription[] {
  const nobody = { units: [] };
  const then = stepsOf(doc).map(
    ({ kind, theatre }): CampaignStep =>
      kind === "advance" ? { kind, theatre, defender: nobody } : { kind, attacker: nobody },
  );
  // A number among the options may be in error, and does not last by itself.
  const options = Object.fromEntries(
    Object.entries(lookUp(doc.options, doc.theatre) ?? {}).filter(([, value]) => value === true),
  );
  return then.length === 0
    ? []
    : remembered(doc.game, { theatre: doc.theatre, attacker: nobody, defender: nobody, options, then }, describeSteps);
}
