// The order in which each side loses its units, and the means to change it.
import { html, nothing } from "lit";
import { button, fold, foldState } from "../../controls/widgets.ts";
import type { Role } from "../../engine/core.ts";
import { type Board, editSide, exchanged, kindOf, ROLE_TONES, ROLES, unitName } from "../model/board.ts";
import { moveButtons } from "./move-buttons.ts";

export function lossOrder(board: Board): unknown {
  const { input, game, say } = board;
  if (!game.ordersLosses) return nothing;
  const isOwn = ROLES.some((role) => input[role].order === "listed");
  return fold({
    ...foldState(board, "order"),
    part: "options",
    summary: html`${say("lossOrder")} ${isOwn ? html`<small>${say("yourOwn")}</small>` : nothing}`,
    content: () => [
      ROLES.map((role) => sideOrder(board, role)),
      isOwn && input.then?.length ? html`<p class="hint">${say("orderLasts")}</p>` : nothing,
    ],
  });
}

function sideOrder(board: Board, role: Role): unknown {
  const { input, game, say } = board;
  const { units, order } = input[role];
  const kind = (index: number) => kindOf(game, role, units[index] ?? {});
  const places = units.flatMap(({ count }, index) =>
    count && kind(index)?.part === "fights" && !kind(index)?.lostLast ? index : [],
  );
  if (order !== "listed") places.sort((one, other) => (kind(one)?.rank ?? 0) - (kind(other)?.rank ?? 0));
  const item = (index: number, place: number) => {
    const unit = units[index] ?? { count: 0 };
    const notes = [unit.damage && say("damaged"), unit.seaborne && say("landed")].filter(Boolean);
    const name = unitName(board, role, unit, index) + (notes.length > 0 ? ` (${notes.join(", ")})` : "");
    const moveTo = (to: number) => {
      const moved = exchanged(places, place, to).flatMap((index) => units[index] ?? []);
      editSide(board, role, {
        order: "listed",
        units: [...moved, ...units.filter((_, index) => !places.includes(index))],
      });
    };
    return html`<li class="tools">
      <span class="name">${say("times", { count: unit.count, name })}</span>
      ${moveButtons(board, role, name, place, places.length, moveTo)}
    </li>`;
  };
  const restore = () => editSide(board, role, { order: undefined });
  return html`<section class=${ROLE_TONES[role]}>
    <div class="tools">
      <p class="heading">${say(role)} <small>${say("lostFromTop")}</small></p>
      ${order === "listed" ? button(say("usualOrder"), restore, `${say("usualOrder")}: ${say(role)}`) : nothing}
    </div>
    <ol>${places.map(item)}</ol>
  </section>`;
}
