import type { DuelResult } from "../../../js/duels/guarded.ts";
import { advice, reply } from "../advice/advice.ts";
import { enough, type Suggestion, suggestionList, targetField } from "../advice/suggestions.ts";
import type { DuelInput } from "../api/types.ts";
import { timelineChart } from "../charts/plots.ts";
import type { Context } from "../controls/context.ts";
import type { JobResult } from "../engine/jobs.ts";
import { asDuel } from "./model.ts";

type Needs = JobResult<"duelNeeds">;

export function duelAdvice(context: Context<DuelInput>, { win }: DuelResult): unknown {
  const { say, view } = context;
  const duel = asDuel(context.input);
  return [
    advice(context, "needed", say("howMany"), () => [
      targetField(context, say("you.label")),
      enough(context, win) ??
        reply(context, { name: "duelNeeds", args: [duel, view.target] }, (needs) =>
          suggestionList(context, [stakeAdvice(context, needs), chanceAdvice(context, needs)]),
        ),
    ]),
    advice(context, "timeline", say("howLong"), () =>
      reply(context, { name: "duelLength", args: [duel] }, (length) =>
        timelineChart(context, length, [
          { label: say("duel.win"), tone: "first", share: (row) => row.win },
          { label: say("ongoing"), tone: "faint", share: (row) => row.ongoing },
          { label: say("duel.lose"), tone: "second", share: (row) => row.lose },
        ]),
      ),
    ),
  ];
}

function stakeAdvice({ input, say, explain, edit }: Context<DuelInput>, { stake }: Needs): Suggestion {
  if (stake.problem) return { text: explain(stake.problem) };
  const n = stake.value;
  if (n === null) return { text: say("duel.noStake") };
  return {
    text: say("duel.hold", { count: n }),
    detail: say("duel.more", { count: n - asDuel(input).n }),
    apply: () => edit({ n }),
  };
}

function chanceAdvice({ format, say, edit }: Context<DuelInput>, { chance }: Needs): Suggestion {
  if (chance === null) return { text: say("duel.noChance") };
  // Rounded up, so that it is still enough.
  const p = Math.ceil(chance * 1e4) / 1e4;
  return {
    text: say("duel.succeed", { chance: format.percent(p, 2) }),
    detail: say("duel.sameStake"),
    apply: () => edit({ p }),
  };
}
