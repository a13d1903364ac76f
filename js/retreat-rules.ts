// A map of where to retreat, as a few rules that a player can follow.
import type { BestRetreat, Role } from "../build/wasm/oddsmith.js";

export type Span = [first: number, last: number];

/** One rule for each run of the side's own strengths that retreats from the same enemies. */
export function retreatRules(
  { rows, columns, retreats }: Pick<BestRetreat, "rows" | "columns" | "retreats">,
  side: Role,
): { own: Span; enemies: Span[] }[] {
  const [owns, others] = side === "attacker" ? [rows, columns] : [columns, rows];
  const rules: { own: Span; enemies: Span[] }[] = [];
  for (let own = owns - 1; own > 0; own--) {
    const enemies: Span[] = [];
    for (let enemy = 1; enemy < others; enemy++) {
      if (!retreats[side === "attacker" ? own * columns + enemy : enemy * columns + own]) continue;
      const span = enemies.at(-1);
      if (span?.[1] === enemy - 1) span[1] = enemy;
      else enemies.push([enemy, enemy]);
    }
    const rule = rules.at(-1);
    if (rule?.enemies.join() === enemies.join()) rule.own[0] = own;
    else rules.push({ own: [own, own], enemies });
  }
  return rules.filter(({ enemies }) => enemies.length > 0);
}
