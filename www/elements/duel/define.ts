import { WagerCalculator } from "../wager/wager.ts";
import { DuelCalculator } from "./duel.ts";

customElements.define("oddsmith-duel", DuelCalculator);
customElements.define("oddsmith-wager", WagerCalculator);
