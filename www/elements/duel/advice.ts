import { advice } from "../advice.ts";
import type { DuelInput } from "../api.ts";
import { timelineChart } from "../charts/plots.ts";
import type { Context } from "../context.ts";
import type { JobResult } from "../engine/jobs.ts";
import { type Suggestion, suggestionList, targetField } from "../suggestions.ts";
import { asDuel } from "./model.ts";

export function duelAdvice(context: Context<DuelInput>): unknown {
  const duel = asDuel(context.input);
  return [
    advice(context, {
      id: "needed",
      heading: "How many do I need?",
      ask: () => ({
        controls: targetField(context),
        job: { name: "duelNeeds", args: [duel, context.view.target] },
        show: (needs) => suggestionList(context, [stakeAdvice(context, needs), chanceAdvice(context, needs)]),
      }),
    }),
    advice(context, {
      id: "timeline",
      heading: "How long will it take?",
      ask: () => ({
        job: { name: "duelTimeline", args: [duel] },
        show: (rows) =>
          timelineChart(context.format, rows, [
            { label: "You have won", tone: "first", share: (row) => row.win },
            { label: "Still playing", tone: "faint", share: (row) => row.ongoing },
            { label: "You have lost", tone: "second", share: (row) => row.lose },
          ]),
      }),
    }),
  ];
}

function stakeAdvice({ input, format, edit }: Context<DuelInput>, { stake }: JobResult<"duelNeeds">): Suggestion {
  if (stake.problem) return { text: stake.problem.message };
  const n = stake.value;
  if (n === null) return { text: "No stake is enough at these chances." };
  const text = `Hold ${format.number(n)} ${n === 1 ? "candy" : "candies"}`;
  const more = n - asDuel(input).n;
  return more > 0
    ? { text, detail: `${format.number(more)} more`, apply: () => edit({ n }) }
    : { text, detail: "you have enough" };
}

function chanceAdvice({ format, edit }: Context<DuelInput>, { chance }: JobResult<"duelNeeds">): Suggestion {
  if (chance === null) return { text: "No chance of your own is enough." };
  // Rounded up, so that it is still enough.
  const p = Math.ceil(chance * 1e4) / 1e4;
  return {
    text: `Succeed in ${format.percent(p, 2)} of rounds`,
    detail: "with the candies you have",
    apply: () => edit({ p }),
  };
}
