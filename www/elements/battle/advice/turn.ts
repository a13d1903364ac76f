// "Plan a turn": several attacks, and the best share of the units that could go to more than one.
import { html, nothing } from "lit";
import type { BestSplit, Role, Split, Unit } from "../../../../js/battles/guarded.ts";
import { heldIn, SEARCH_ERROR_BOUND } from "../../../../js/outcomes.ts";
import { advice, reply } from "../../advice/advice.ts";
import { suggestionList } from "../../advice/suggestions.ts";
import { field } from "../../controls/field.ts";
import { button, checkbox, fold, foldState, iconButton, toggleButton } from "../../controls/widgets.ts";
import { type Board, cellName, money, unitName } from "../model/board.ts";
import type { Cell } from "../model/cells.ts";
import type { PlannedFront } from "../model/document.ts";
import {
  poolOf,
  splitOf,
  turnOf,
  typesFor,
  withFront,
  withFrontChanged,
  withFrontOpened,
  withTurn,
} from "../model/turn.ts";

export function turnAdvice(board: Board): unknown {
  const { doc, say, edit } = board;
  return advice(board, "turn", say("planTurn"), () => {
    const [{ fronts, pool, goal = "all" }, cells, split] = [turnOf(doc), poolOf(doc), splitOf(doc)];
    const counter = (cell: Cell) =>
      field(board, {
        kind: "count",
        stepper: {},
        label: cellName(board, cell),
        name: say("inPool", { name: cellName(board, cell) }),
        value: cell.row.count,
        set: (count) => edit(withTurn(doc, { pool: { ...pool, [cell.row.type ?? ""]: count || undefined } })),
      });
    const aim = (own: typeof goal) =>
      toggleButton(say(`goal.${own}`), goal === own, () => edit(withTurn(doc, { goal: own })));
    return [
      html`<p class="hint">${say("aboutTurn")}</p>`,
      fronts.map((front, index) => frontCard(board, front, index, cells)),
      html`<div class="choices steps">${button(say("addFront"), () => edit(withFront(doc)))}</div>`,
      fronts.length === 0
        ? nothing
        : [
            html`<p class="heading">${say("pool")}</p>`,
            cells.map(counter),
            html`<div class="tabs" role="group" aria-label=${say("planTurn")}>${aim("all")} ${aim("profit")}</div>`,
            reply(board, { name: "bestSplit", args: [split] }, (best) => shares(board, split, best)),
          ],
    ];
  });
}

function unitsText(board: Board, role: Role, units: Unit[]): string {
  const names = units.flatMap((unit, place) =>
    unit.count ? board.say("times", { count: unit.count, name: unitName(board, role, unit, place) }) : [],
  );
  return names.join(", ") || board.say("nobody");
}

function frontCard(board: Board, front: PlannedFront, index: number, cells: Cell[]): unknown {
  const { doc, say, edit } = board;
  const { battle, beyondReach = [], prize = 0 } = front;
  const [{ fronts, goal }, name, types] = [turnOf(doc), say("front", { number: index + 1 }), typesFor(doc, front)];
  const change = (changes: Partial<PlannedFront>) => edit(withFrontChanged(doc, index, changes));
  const reach = (cell: Cell) => {
    const [type = "", label] = [cell.row.type, say("canReach", { name: cellName(board, cell) })];
    const set = (isOn?: true) =>
      change({ beyondReach: isOn ? beyondReach.filter((other) => other !== type) : [...beyondReach, type] });
    return cell.row.count && types.includes(type)
      ? checkbox(label, !beyondReach.includes(type), set, `${name}: ${label}`)
      : nothing;
  };
  const sides = say("against", {
    attacker: unitsText(board, "attacker", battle.attacker.units),
    defender: unitsText(board, "defender", battle.defender.units),
  });
  return html`<div class="step">
    ${fold({
      ...foldState(board, `front ${index}`),
      summary: html`<span>${name} <small>${sides}${battle.then?.length ? say("andSteps", { count: battle.then.length }) : ""}</small></span>`,
      content: () => [
        cells.map(reach),
        html`<div class="choices steps">${button(say("openFront"), () => board.replace(withFrontOpened(doc, front, [])), `${say("openFront")}: ${name}`)}</div>`,
      ],
    })}
    ${iconButton("remove", say("remove", { name }), () => edit(withTurn(doc, { fronts: fronts.toSpliced(index, 1) })))}
  </div>
  ${goal === "profit" ? field(board, { kind: "amount", label: say("prize.hold"), name: `${name}: ${say("prize.hold")}`, value: prize, set: (prize) => change({ prize }) }) : nothing}`;
}

function shares(board: Board, { pool }: Split, best: BestSplit): unknown {
  const { doc, say, format, replace } = board;
  const chance = (value: number) => format.chance(value, SEARCH_ERROR_BOUND);
  const units = (counts: number[]) =>
    pool.map((unit, place) => ({ ...unit, count: counts[place] ?? 0 })).filter(({ count }) => count > 0);
  const suggestions = turnOf(doc).fronts.map((front, index) => {
    const [share, result] = [units(best.counts[index] ?? []), best.fronts[index]];
    const isFought = share.length > 0 || front.battle.attacker.units.some(({ count }) => count);
    return {
      text: `${say("front", { number: index + 1 })}: ${share.length > 0 ? say("send", { units: unitsText(board, "attacker", share) }) : say("sendNothing")}`,
      detail: isFought && result ? say("frontHeld", { chance: chance(heldIn(result)) }) : say("notFought"),
      apply: () => replace(withFrontOpened(doc, front, share)),
    };
  });
  const home = units(
    pool.map(({ count }, place) => best.counts.reduce((left, share) => left - (share[place] ?? 0), count)),
  );
  return html`<p><strong>${say("splitSummary", { chance: chance(best.chance), profit: money(board, format.signed(best.expectedProfit, 1)) })}</strong></p>
    ${suggestionList(board, suggestions)}
    ${home.length > 0 ? html`<p>${say("atHome", { units: unitsText(board, "attacker", home) })}</p>` : nothing}
    <p class="hint">${say(best.proven ? "splitProven" : "splitUnproven")}</p>`;
}
