import { BattleCalculator } from "./battle.ts";

customElements.define("oddsmith-battle", BattleCalculator);
