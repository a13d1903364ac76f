// The retreat rule and the variants that this game and theatre have.
import { html } from "lit";
import type { Context } from "../context.ts";
import { field } from "../controls/field.ts";
import { checkbox } from "../controls/widgets.ts";
import type { Battle, Options, Retreat } from "../engine/core.ts";
import { ROLE_NAMES, ROLES, type Setting } from "./game.ts";
import { editSide } from "./model.ts";

export function battleOptions(context: Context<Battle>, setting: Setting | undefined): unknown {
  const { input, edit } = context;
  const { options = {}, attacker } = input;
  const compares = setting?.rules.dice.hit === "compare";

  const retreat = (key: keyof Retreat, label: string) => {
    const set = (value?: number) => editSide(context, "attacker", { retreat: { ...attacker.retreat, [key]: value } });
    return field(context, {
      kind: "count",
      label,
      path: `attacker.retreat.${key}`,
      value: attacker.retreat?.[key],
      placeholder: "never",
      set,
      clear: set,
    });
  };
  const setOption = (key: keyof Options) => (value?: number | true) => edit({ options: { ...options, [key]: value } });
  const flag = (key: "lowLuck" | "underWay" | "keepLandUnit", label: string) =>
    checkbox(label, options[key], setOption(key));
  const amount = (key: "defenderDice" | "attackerBonus" | "defenderBonus", label: string, usual = 0) =>
    field(context, {
      kind: "integer",
      label,
      path: `options.${key}`,
      value: options[key],
      placeholder: String(usual),
      set: setOption(key),
      clear: setOption(key),
    });

  const chosen = [
    ...Object.values(options),
    ...Object.values(attacker.retreat ?? {}),
    ...ROLES.map((role) => input[role].submerge),
  ];
  const count = chosen.filter((value) => value !== undefined && value !== false).length;
  const variants = [
    compares && [
      amount("defenderDice", "Defender's dice", setting.rules.dice.defenderDice),
      amount("attackerBonus", "Added to the attacker's highest die"),
      amount("defenderBonus", "Added to the defender's highest die"),
    ],
    !compares && flag("lowLuck", "Low luck: add up the chances, and roll once for the rest"),
    setting?.theatre.volleys?.length && flag("underWay", "The battle is under way: skip the opening fire"),
    setting?.theatre.captures?.length && flag("keepLandUnit", "Keep one land unit for the capture"),
    setting?.theatre.submerge?.length &&
      ROLES.map((role) =>
        checkbox(`${ROLE_NAMES[role]} submerges when it can`, input[role].submerge, (submerge) =>
          editSide(context, role, { submerge: submerge === true }),
        ),
      ),
  ];
  return html`<details class="card options" part="options">
    <summary>Retreat rule and options ${count > 0 ? html`<small>${count} set</small>` : ""}</summary>
    ${retreat("afterRound", "Retreat after round")} ${retreat("atUnitsLeft", "Retreat with this many units, or fewer")}
    ${variants.map((variant) => variant || "")}
  </details>`;
}
