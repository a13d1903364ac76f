// How each side plays: its best, the usual order of loss, or an order of the player's own.
import { html, nothing } from "lit";
import type { LossOrder } from "../../../../js/battles/guarded.ts";
import { fold, foldState, select } from "../../controls/widgets.ts";
import { attempt } from "../../engine/problem.ts";
import { type Board, cellName, exchanged, surveyOf, toneOf } from "../model/board.ts";
import { withArmy, withOrder } from "../model/edits.ts";
import type { Force } from "../model/stages.ts";
import { moveButtons } from "./move-buttons.ts";

/** Where it does not say, other options can settle it. */
export function orderOf({ input }: Board, { army, role, stage, game }: Force): LossOrder {
  const settled = stage === 0 ? attempt(() => surveyOf(input)).value?.orders[role === "attacker" ? 0 : 1] : undefined;
  return army.order ?? settled ?? (game.id === undefined ? "listed" : army.holdSustain ? "usual" : "best");
}

export function howSidesPlay(board: Board): unknown {
  const { input, game, stage, say } = board;
  if (!game.ordersLosses && game.id !== undefined) return nothing;
  // Survivors play as they did before.
  const forces = board.columns.filter(({ joins }) => !joins);
  const orders = forces.map((force) => orderOf(board, force));
  return fold({
    ...foldState(board, "order"),
    part: "options",
    summary: html`${say("howSidesPlay")} <small>${[...new Set(orders)].map((order) => say(`play.${order}`)).join(" / ")}</small>`,
    content: () => [
      forces.map((force) => sidePlay(board, force)),
      orders.includes("listed") && !stage.step && input.then?.length
        ? html`<p class="hint">${say("orderLasts")}</p>`
        : nothing,
    ],
  });
}

function sidePlay(board: Board, force: Force): unknown {
  const { doc, game, say, edit } = board;
  const ways: LossOrder[] = game.id === undefined ? ["best", "listed"] : ["best", "usual", "listed"];
  const [order, title] = [orderOf(board, force), board.title(force.role)];
  const { places, list } = orderOfLoss(board, force);
  const choose = (order: LossOrder) =>
    edit(order === "listed" && game.id !== undefined ? withOrder(doc, force, places) : withArmy(doc, force, { order }));
  return html`<section class=${toneOf(force)}>
    ${select(
      title,
      ways.map((way) => [way, say(`play.${way}`)]),
      ways.includes(order) ? order : "listed",
      choose,
      `${title}: ${say("howSidesPlay")}`,
    )}
    <p class="hint">${say(`play.${order}.about`)}</p>
    ${order === "best" || game.id === undefined ? nothing : list}
  </section>`;
}

function orderOfLoss(board: Board, force: Force): { places: number[]; list: unknown } {
  const { doc, say, edit } = board;
  const { role, army, cells } = force;
  const groups = cells
    .flatMap((cell) => cell.groups.map((group) => ({ cell, group })))
    .map((entry, place) => ({ ...entry, place }))
    .filter(({ cell: { kind }, group }) => group.count && kind?.part === "fights" && !kind.lostLast);
  if (army.order !== "listed") groups.sort((one, other) => (one.cell.kind?.rank ?? 0) - (other.cell.kind?.rank ?? 0));
  const places = groups.map(({ place }) => place);
  const item = ({ cell, group }: (typeof groups)[number], index: number) => {
    const notes = [group.damage && say("damaged"), group.seaborne && say("landed")].filter(Boolean);
    const name = cellName(board, cell) + (notes.length > 0 ? ` (${notes.join(", ")})` : "");
    return html`<li class="tools">
      <span class="name">${say("times", { count: group.count, name })}</span>
      ${moveButtons(board, role, name, index, places.length, (to) => edit(withOrder(doc, force, exchanged(places, index, to))))}
    </li>`;
  };
  return { places, list: html`<ol>${groups.map(item)}</ol>` };
}
