// The factions and effects that are in play, and what each effect is worth to its owner.
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { liveReply } from "../../advice/advice.ts";
import { field } from "../../controls/field.ts";
import { fold, foldState, iconButton } from "../../controls/widgets.ts";
import type { Battle, EffectDescription, Role } from "../../engine/core.ts";
import type { Outcome } from "../../engine/problem.ts";
import { gainText } from "../answer/answer.ts";
import { aboutText, type Board, ROLE_TONES, ROLES } from "../model/board.ts";
import { withEffects } from "../model/changes.ts";
import { setCopies } from "./list.ts";

interface InPlay {
  role: Role;
  effect: EffectDescription;
  copies: number;
}

export function effectsCard(board: Board): unknown {
  const { input, game, say, named } = board;
  if (ROLES.every((role) => game[role].effects.length === 0)) return nothing;
  const faction = (role: Role) => {
    const own = game.factions.find(({ id }) => id === input[role].faction);
    return own?.about && !board.survivors
      ? html`<p class="in-play ${ROLE_TONES[role]}"><span>${named(own.name)} <small>${aboutText(board, own)}</small></span></p>`
      : nothing;
  };
  const list = fold({
    ...foldState(board, "effects"),
    summary: say("effects"),
    content: () => html`<oddsmith-internal-effects .board=${board}></oddsmith-internal-effects>`,
  });
  // The list comes first, so that switching an effect on does not move it under the finger.
  return html`<div class="card effects" part="effects">${list} ${ROLES.map(faction)} ${worths(board)}</div>`;
}

/** Each is worth the chance that its owner would lose without it, all else being as it is. */
function worths(board: Board): unknown {
  const { input, game } = board;
  const inPlay = ROLES.flatMap((role) =>
    game[role].effects
      .map((effect) => ({ role, effect, copies: input[role].effects?.filter((id) => id === effect.id).length ?? 0 }))
      .filter(({ copies }) => copies > 0),
  );
  if (inPlay.length === 0) return nothing;
  const without = ({ role, effect }: InPlay): [Battle, Role] => {
    const others = input[role].effects?.filter((id) => id !== effect.id) ?? [];
    return [{ ...input, [role]: withEffects(input[role], others) }, role];
  };
  const show = (losses?: Outcome<number>[]) => html`<ul>
    ${repeat(
      inPlay,
      ({ role, effect }) => `${role} ${effect.id}`,
      (one, index) => item(board, one, losses?.[index]),
    )}
  </ul>`;
  // A later step is no battle by itself, so there is no chance to compare.
  return board.survivors ? show() : liveReply(board, { name: "gains", args: [input, inPlay.map(without)] }, show);
}

function item(board: Board, { role, effect, copies }: InPlay, loss: Outcome<number> | undefined): unknown {
  const { say, named, explain, game } = board;
  const name = `${board.title(role)}: ${named(effect.name)}`;
  const set = (copies: number) => setCopies(board, role, effect.id, Math.min(copies, game.mostEffects));
  const worth = !loss ? "…" : loss.problem ? explain(loss.problem) : gainText(board, -loss.value);
  return html`<li class="in-play ${ROLE_TONES[role]}">
    <span>${named(effect.name)} <small>${board.title(role)}${board.survivors ? "" : `: ${worth}`}</small></span>
    ${effect.stacks ? field(board, { kind: "count", stepper: {}, name: say("copiesOf", { name }), value: copies, set }) : iconButton("remove", say("remove", { name }), () => set(0))}
  </li>`;
}
