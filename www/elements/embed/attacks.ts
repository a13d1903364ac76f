// The entry point of oddsmith-attack.js. The build wraps it so that it does nothing on a server, or a second time.
import { Reply } from "../advice/advice.ts";
import { AttackCalculator } from "../attack/attack.ts";
import { germanAttackMessages, germanAttackNames } from "../attack/words/de.ts";
import { attackEnglish } from "../attack/words/en.ts";
import { Field } from "../controls/field.ts";
import { addCatalogue } from "../words/words.ts";

addCatalogue("en", { messages: attackEnglish });
addCatalogue("de", { messages: germanAttackMessages, names: germanAttackNames });

customElements.define("oddsmith-internal-field", Field);
customElements.define("oddsmith-internal-reply", Reply);
customElements.define("oddsmith-attack", AttackCalculator);
