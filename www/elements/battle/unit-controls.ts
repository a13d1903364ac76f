// The controls that a plain group and a game's unit share.
import { plural } from "../../../js/format.ts";
import type { Context } from "../context.ts";
import { field } from "../controls/field.ts";
import { iconButton } from "../controls/widgets.ts";
import type { Battle, BattleResult, Role, Unit } from "../engine/core.ts";

export interface UnitEditor {
  context: Context<Battle>;
  unit: Unit;
  /** "Attacker Infantry", to tell its controls from those of other units. */
  owner: string;
  /** "attacker.units[0]". */
  path: string;
  change(changes: Unit): void;
}

const FIGURES = {
  hitsOn: { label: "Hits on", kind: "count" },
  modifier: { label: "Modifier", kind: "integer" },
  dice: { label: "Dice", kind: "count" },
  hp: { label: "Hit points", kind: "count" },
  damage: { label: "Damage", kind: "count" },
  cost: { label: "Cost", kind: "amount" },
} as const;

/** Fields for optional figures, each showing its usual value while it is empty. */
export function figureFields(
  { context, unit, owner, path, change }: UnitEditor,
  usual: Pick<Unit, keyof typeof FIGURES>,
): unknown {
  return (Object.keys(usual) as (keyof typeof FIGURES)[]).map((key) =>
    field(context, {
      ...FIGURES[key],
      owner,
      path: `${path}.${key}`,
      value: unit[key],
      placeholder: usual[key] === undefined ? "" : context.format.typed(usual[key]),
      set: (value: number) => change({ [key]: value }),
      clear: () => change({ [key]: undefined }),
    }),
  );
}

/** "2 dice · 2 hit points · cost 4 · 1.3 left", without what is not worth saying. */
export function unitSummary(
  { format }: Context<Battle>,
  { dice = 1, hp = 1, damage = 0, cost = 0 }: Unit,
  lead: string[],
  left: number | undefined,
): string {
  const parts = [
    ...lead,
    dice > 1 && `${format.number(dice)} dice`,
    hp > 1 && plural(format.number(hp - damage), "hit point"),
    cost > 0 && `cost ${format.number(cost, 2)}`,
    left !== undefined && `${format.about(left)} left`,
  ];
  return parts.filter(Boolean).join(" · ");
}

export function expectedLeft(
  result: BattleResult | undefined,
  role: Role,
  index: number | undefined,
  { count }: Unit,
): number | undefined {
  return count && index !== undefined ? result?.[role].expectedSurvivors[index] : undefined;
}

/** Buttons that move the item at `place` among `count`. The focus follows it. */
export function moveButtons(
  { context, owner }: UnitEditor,
  role: Role,
  place: number,
  count: number,
  moveTo: (place: number) => void,
): unknown {
  const mover = (icon: string, when: string, to: number) => {
    const move = () => {
      moveTo(to);
      context.focus(`[data-id=${role}-${when}-${to}]`);
    };
    return iconButton(
      icon,
      `Lose ${when}: ${owner}`,
      `${role}-${when}-${place}`,
      to >= 0 && to < count ? move : undefined,
    );
  };
  return [mover("↑", "sooner", place - 1), mover("↓", "later", place + 1)];
}
