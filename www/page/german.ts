// The part of the page that holds all its German, which is machine-translated.
import type { Catalogue } from "../elements/api/types.ts";
import { germanAttackMessages, germanAttackNames } from "../elements/attack/words/de.ts";
import { germanMessages } from "../elements/words/de.ts";
import germanNames from "../elements/words/de-games.json";
import type { Word } from "./words.ts";

export const elements: Catalogue = {
  messages: { ...germanMessages, ...germanAttackMessages },
  names: { ...germanNames, ...germanAttackNames },
};

export const page: Record<Word, string> = {
  title: "Oddsmith: exakte Chancen für Brettspiele",
  tagline: "Exakte Chancen für Brettspiele",
  duel: "Duell",
  battle: "Kampf",
  wager: "Wette",
  attack: "Angriff",
  recent: "Zuletzt",
  recentBattles: "Letzte Kämpfe",
  unfinished: "unvollständig",
  fromLink: "Aus einem Link",
  games: "Chancen für ein Spiel",
  keepThis: "Behalten",
  close: "Schließen",
  licences: "Lizenzen",
  copyResult: "Ergebnis kopieren",
  copyLink: "Link kopieren",
  copyEmbed: "Einbettungscode kopieren",
  copied: "Kopiert.",
  copyByHand: "Kopiere es aus dem Feld.",
  noResult: "Es gibt noch kein Ergebnis zum Kopieren.",
  toShare: "Text zum Teilen",
  update: "Neue Version laden",
  promise: "Nichts wird simuliert, und nichts verlässt dein Gerät.",
  visiting: "Dies stammt aus einem Link. Deins bleibt erhalten.",
  back: "Zurück zu meinem",
  loading: "Wird geladen …",
  notLoaded: "Ein Teil der Seite konnte nicht geladen werden. Prüfe deine Verbindung.",
  tryAgain: "Erneut versuchen",
  damagedLink: "Dieser Link ist beschädigt: Vielleicht fehlt ein Teil.",
  newerLink: "Dieser Link stammt aus einer neueren Version von Oddsmith oder ist beschädigt.",
};
