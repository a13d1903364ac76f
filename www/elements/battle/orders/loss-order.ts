// The order in which each side loses its units, and the means to change it.
import { html, nothing } from "lit";
import { button, fold, foldState } from "../../controls/widgets.ts";
import { type Board, cellName, exchanged, toneOf } from "../model/board.ts";
import { withArmy, withOrder } from "../model/edits.ts";
import type { Force } from "../model/stages.ts";
import { moveButtons } from "./move-buttons.ts";

export function lossOrder(board: Board): unknown {
  const { input, game, columns, say } = board;
  if (!game.ordersLosses) return nothing;
  const isOwn = columns.some(({ army }) => army.order === "listed");
  return fold({
    ...foldState(board, "order"),
    part: "options",
    summary: html`${say("lossOrder")} ${isOwn ? html`<small>${say("yourOwn")}</small>` : nothing}`,
    content: () => [
      columns.map((force) => sideOrder(board, force)),
      isOwn && input.then?.length ? html`<p class="hint">${say("orderLasts")}</p>` : nothing,
    ],
  });
}

function sideOrder(board: Board, force: Force): unknown {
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
  const restore = () => edit(withArmy(doc, force, { order: undefined }));
  return html`<section class=${toneOf(force)}>
    <div class="tools">
      <p class="heading">${say(role)} <small>${say("lostFromTop")}</small></p>
      ${army.order === "listed" ? button(say("usualOrder"), restore, `${say("usualOrder")}: ${say(role)}`) : nothing}
    </div>
    <ol>${groups.map(item)}</ol>
  </section>`;
}
