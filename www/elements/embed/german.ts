// Comes before the elements are defined, since those already on the page then choose their language.
import { germanMessages } from "../words/de.ts";
import names from "../words/de-games.json";
import { addCatalogue } from "../words/words.ts";

addCatalogue("de", { messages: germanMessages, names });
