import { addCatalogue } from "../words/words.ts";
import { AttackCalculator } from "./attack.ts";
import { attackEnglish } from "./words/en.ts";

addCatalogue("en", { messages: attackEnglish });
customElements.define("oddsmith-attack", AttackCalculator);
