// "How many do I need?": for each unit that a side could add, how many, and what they cost.
import { html } from "lit";
import { aim } from "../../../../js/outcomes.ts";
import { advice } from "../../advice.ts";
import type { Context } from "../../context.ts";
import { select } from "../../controls/widgets.ts";
import type { Battle, BattleResult, Role, Unit, UnitsQuestion } from "../../engine/core.ts";
import { attempt, type JobResult } from "../../engine/jobs.ts";
import { suggestionList, targetField } from "../../suggestions.ts";
import { chanceOf } from "../../typed.ts";
import { ROLE_NAMES, ROLES, rowsOf, settingOf, withRow } from "../game.ts";
import { editSide } from "../model.ts";
import { groupName } from "../plain-side.ts";

interface Candidate {
  name: string;
  unit: Unit;
  index: number | undefined;
  cost: number;
}

export function neededAdvice(context: Context<Battle>, result: BattleResult): unknown {
  const { input, view, look } = context;
  return advice(context, {
    id: "needed",
    heading: "How many do I need?",
    ask() {
      const { side, target } = view;
      const roles = ROLES.map((role): [Role, string] => [role, ROLE_NAMES[role]]);
      const controls = [select("I am the", roles, side, (side) => look({ side })), targetField(context)];
      const isMet = chanceFor(side, result) >= (attempt(() => chanceOf(target)).value ?? Number.NaN);
      const all = isMet ? [] : candidates(input, side);
      const questions = all.map(
        ({ index, unit }): UnitsQuestion => ({ side, target, unit: index ?? { type: unit.type } }),
      );
      return {
        controls,
        job: { name: "unitsNeeded", args: [input, questions] },
        show: (counts) => (isMet ? html`<p>You have enough already.</p>` : reply(context, all, counts)),
      };
    },
  });
}

function chanceFor(side: Role, result: BattleResult): number {
  if (side === "attacker") return aim(result).chance;
  return result.captures === undefined ? result.defenderWins : aim(result).rest;
}

function candidates(battle: Battle, role: Role): Candidate[] {
  const setting = settingOf(battle);
  if (!setting)
    return battle[role].units.map((unit, index) => ({
      name: groupName(unit, index),
      unit,
      index,
      cost: unit.cost ?? 0,
    }));
  const rows = rowsOf(setting, role, battle[role]).filter(
    ({ part, type, unit }) => part === "fights" && !(type.needsHitsOn && unit.hitsOn === undefined),
  );
  return rows.map((row) => ({ ...row, cost: row.unit.cost ?? row.type.cost ?? 0 }));
}

function reply(context: Context<Battle>, all: Candidate[], counts: JobResult<"unitsNeeded">): unknown {
  const { input, format, view } = context;
  const answered = all.map((candidate, place) => ({
    ...candidate,
    value: counts[place]?.value,
    problem: counts[place]?.problem,
  }));
  const ways = answered.flatMap(({ value: count, ...candidate }) => {
    const more = (count ?? 0) - (candidate.unit.count ?? 0);
    if (typeof count !== "number" || more <= 0) return [];
    const total = more * candidate.cost;
    const apply = () => editSide(context, view.side, { units: withRow(input[view.side], candidate, { count }) });
    return {
      total,
      more,
      text: `Add ${format.number(more)} × ${candidate.name}`,
      detail: total > 0 ? `costs ${format.number(total, 2)}` : undefined,
      apply,
    };
  });
  ways.sort((one, other) => one.total - other.total || one.more - other.more);
  const hopeless = answered.filter(({ value }) => value === null).map(({ name }) => name);
  const refused = answered.find(({ problem }) => problem);
  return html`${ways.length > 0 ? suggestionList(context, ways) : ""}
    ${all.length === 0 ? html`<p>Add a group first.</p>` : ""}
    ${hopeless.length > 0 ? html`<p class="hint">No number of these is enough: ${hopeless.join(", ")}.</p>` : ""}
    ${refused ? html`<p class="problem">${refused.name}: ${refused.problem?.message}</p>` : ""}`;
}
