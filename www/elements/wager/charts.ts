// The setter's net by round, the rates of best play, and the ledger.
import { html } from "lit";
import { fold } from "../advice.ts";
import type { WagerInput, WagerOutput } from "../api.ts";
import { barChart, chanceAxis, countAxis, lineChart, type Point } from "../charts/plots.ts";
import type { Context } from "../context.ts";
import type { LedgerRow, WagerRound } from "../engine/core.ts";
import { payingRounds } from "./model.ts";

/** The penalties stop changing soon after round 30, and later nets would flatten the rounds that matter. */
const CHARTED_ROUNDS = 40;
const MONEY_DECIMALS = 9;

export function wagerCharts({ format }: Context<WagerInput>, output: WagerOutput): unknown {
  const nets = output.ledger.slice(0, CHARTED_ROUNDS).map(({ round, net }): Point => [round, net]);
  const amounts = nets.map(([, net]) => net);
  const money = {
    label: "Setter's net",
    min: Math.min(0, ...amounts),
    max: Math.max(0, ...amounts),
    format: (net: number) => format.compact(net),
  };
  const paying = payingRounds(output);

  const { rounds } = output.play;
  const rates = (rate: keyof WagerRound) => rounds.map((row): Point => [row.round, row[rate]]);
  const first = (rate: keyof WagerRound) => format.chance(rounds[0]?.[rate] ?? 0);
  return [
    barChart(
      { title: "Surrendering in each round", x: countAxis(format, "Round", 0.5, nets.length + 0.5), y: money },
      [
        { label: "Pays", tone: "first", points: nets.filter(([, net]) => net > 0) },
        { label: "Loses", tone: "second", points: nets.filter(([, net]) => net < 0) },
      ],
      paying ? `The setter comes out ahead in ${paying}.` : "The setter never comes out ahead.",
    ),
    lineChart(
      {
        title: "Best play in each round",
        x: countAxis(format, "Round", 1, rounds.length),
        y: chanceAxis(format, "How often"),
      },
      [
        { label: "Setter follows an all-in", tone: "first", points: rates("followAllIn") },
        { label: "Guesser bluffs all-in", tone: "second", points: rates("allInBluffing") },
      ],
      `In round 1 the bluff rate is ${first("allInBluffing")}, and the follow rate ${first("followAllIn")}.`,
    ),
  ];
}

export function ledgerTable(context: Context<WagerInput>, { ledger }: WagerOutput): unknown {
  const { format } = context;
  const row = ({ round, bet, collected, penalty, net }: LedgerRow) =>
    html`<tr class=${net > 0 ? "pays" : ""}>
      <th scope="row">${format.number(round)}</th>
      ${[bet, collected, penalty].map((amount) => html`<td>${format.number(amount, MONEY_DECIMALS)}</td>`)}
      <td>${format.signed(net, MONEY_DECIMALS)}</td>
    </tr>`;
  const table = () => html`<div class="scroll" role="group" aria-label="Ledger" tabindex="0">
    <table>
      <thead><tr>${["Round", "Bet", "Collected", "Penalty", "Net"].map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
      <tbody>${ledger.map(row)}</tbody>
    </table>
  </div>`;
  return fold(context, "ledger", "The surrender ledger", table);
}
