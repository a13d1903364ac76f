import type { Role } from "../../../../js/battles/guarded.ts";
import { select } from "../../controls/widgets.ts";
import type { Board } from "../model/board.ts";
import { ROLES } from "../model/document.ts";

export function sidePicker({ view, look, say }: Board): unknown {
  return select(
    say("iAm"),
    ROLES.map((role): [Role, string] => [role, say(role)]),
    view.side,
    (side) => look({ side }),
  );
}
