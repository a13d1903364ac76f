import "./german.ts";
import { germanAttackMessages, germanAttackNames } from "../attack/words/de.ts";
import { addCatalogue } from "../words/words.ts";

addCatalogue("de", { messages: germanAttackMessages, names: germanAttackNames });
