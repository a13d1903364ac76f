// The questions that a player asks beyond the odds.
import { html } from "lit";
import { OUTCOMES } from "../../../../js/outcomes.ts";
import { advice } from "../../advice.ts";
import { heatMap } from "../../charts/heat-map.ts";
import { timelineChart } from "../../charts/plots.ts";
import type { Context } from "../../context.ts";
import { field } from "../../controls/field.ts";
import type { Battle, BattleResult, BattleRound } from "../../engine/core.ts";
import { OUTCOME_TONES } from "../results.ts";
import { neededAdvice } from "./needed.ts";
import { retreatReply } from "./retreat.ts";

export function battleAdvice(context: Context<Battle>, result: BattleResult): unknown {
  const { input, view, format, look } = context;
  const prizeField = () =>
    field(context, {
      kind: "amount",
      label: "Winning is worth",
      value: view.prize,
      slider: { min: 0, max: 100, step: 1 },
      set: (prize) => look({ prize }),
    });
  /** Maps count hit points, which are simply units unless some have several. */
  const counted = ({ rows, columns }: { rows: number; columns: number }) =>
    rows === result.attacker.survivors.length && columns === result.defender.survivors.length ? "units" : "hit points";
  const layers = OUTCOMES.map(({ key, label }) => ({
    label,
    tone: OUTCOME_TONES[key],
    share: (row: BattleRound) => row[key],
  }));
  const ongoing = { label: "Still fighting", tone: "faint", share: (row: BattleRound) => row.ongoing } as const;

  return [
    neededAdvice(context, result),
    advice(context, {
      id: "retreat",
      heading: "When should I retreat?",
      ask: () => ({
        controls: prizeField(),
        job: { name: "retreat", args: [input, view.prize] },
        show: (reply) => retreatReply(context, reply, counted(reply.best)),
      }),
    }),
    advice(context, {
      id: "map",
      heading: "What if the dice go badly?",
      ask: () => ({
        controls: view.open.includes("retreat") ? "" : prizeField(),
        job: { name: "map", args: [input, view.prize] },
        show: ({ map, policy }) =>
          html`${heatMap({ map, policy: policy.value, counted: counted(map), format })}
            ${policy.problem && html`<p class="hint">There is no retreat boundary. ${policy.problem.message}</p>`}`,
      }),
    }),
    advice(context, {
      id: "timeline",
      heading: "How long will it take?",
      ask: () => ({
        job: { name: "battleTimeline", args: [input] },
        show: (rows) => timelineChart(format, rows, [...layers.slice(0, 1), ongoing, ...layers.slice(1)]),
      }),
    }),
  ];
}
