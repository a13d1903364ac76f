// "How many do I need?": for each unit that a side could add, how many, and what they cost.
import { html, nothing } from "lit";
import { advice, reply } from "../../advice/advice.ts";
import { enough, suggestionList, targetField } from "../../advice/suggestions.ts";
import type { JobResult } from "../../engine/jobs.ts";
import { type Odds, successIn } from "../../engine/odds.ts";
import { measureOf } from "../answer/answer.ts";
import { type Board, editSide, money } from "../model/board.ts";
import { type Candidate, candidates, sidePicker, withMore } from "./candidates.ts";

export function neededAdvice(board: Board, odds: Odds): unknown {
  const { input, view, say } = board;
  const { side, target } = view;
  const ask = () => {
    const all = candidates(board, side);
    const questions = all.map(({ place, unit }) => ({ side, target, unit: place < 0 ? unit : place }));
    return reply(board, { name: "unitsNeeded", args: [input, questions] }, (counts) => ways(board, all, counts));
  };
  return advice(board, "needed", say("howMany"), () => [
    sidePicker(board),
    targetField(board, say(`${measureOf(odds, side)}.label`)),
    enough(board, successIn(odds, side).chance) ?? ask(),
  ]);
}

function ways(board: Board, all: Candidate[], counts: JobResult<"unitsNeeded">): unknown {
  const { input, format, view, say, list, explain } = board;
  const { units } = input[view.side];
  const answered = all.map((candidate, index) => ({
    ...candidate,
    count: counts[index]?.value,
    problem: counts[index]?.problem,
  }));
  const found = answered.flatMap((candidate) => {
    const { count, name, place, cost } = candidate;
    const more = (count ?? 0) - (units[place]?.count ?? 0);
    if (typeof count !== "number" || more <= 0) return [];
    const total = more * cost;
    return {
      total,
      more,
      text: say("add", { units: say("times", { count: more, name }) }),
      detail: total > 0 ? say("costs", { cost: money(board, format.number(total, 2)) }) : undefined,
      apply: () => editSide(board, view.side, { units: withMore(units, candidate, more) }),
    };
  });
  found.sort((one, other) => one.total - other.total || one.more - other.more);
  const hopeless = answered.filter(({ count }) => count === null).map(({ name }) => name);
  const refused = answered.find(({ problem }) => problem);
  return html`${found.length > 0 ? suggestionList(board, found) : nothing}
    ${all.length === 0 ? html`<p>${say("addGroupFirst")}</p>` : nothing}
    ${hopeless.length > 0 ? html`<p class="hint">${say("neverEnough", { units: list(hopeless) })}</p>` : nothing}
    ${refused?.problem ? html`<p class="problem">${refused.name}: ${explain(refused.problem)}</p>` : nothing}`;
}
