// The entry point of oddsmith.js. The build wraps it so that it does nothing on a server, or a second time.
import { Reply } from "../advice/advice.ts";
import { BattleCalculator } from "../battle/battle.ts";
import { Chain } from "../battle/campaign/chain.ts";
import { EffectList } from "../battle/effects/list.ts";
import { Bars } from "../charts/bars.ts";
import { HeatMap } from "../charts/heat-map.ts";
import { Field } from "../controls/field.ts";
import { DuelCalculator } from "../duel/duel.ts";
import { WagerCalculator } from "../wager/wager.ts";

const ELEMENTS = {
  "oddsmith-internal-bars": Bars,
  "oddsmith-internal-chain": Chain,
  "oddsmith-internal-effects": EffectList,
  "oddsmith-internal-field": Field,
  "oddsmith-internal-heat-map": HeatMap,
  "oddsmith-internal-reply": Reply,
  "oddsmith-duel": DuelCalculator,
  "oddsmith-battle": BattleCalculator,
  "oddsmith-wager": WagerCalculator,
};

for (const [name, element] of Object.entries(ELEMENTS)) customElements.define(name, element);
