// The page's own words. The elements follow the language that is set here.
import { byId } from "./dom.ts";

const english = {
  title: "Oddsmith: exact odds for board games",
  tagline: "Exact odds for board games",
  duel: "Duel",
  battle: "Battle",
  wager: "Wager",
  attack: "Attack",
  recent: "Recent",
  recentBattles: "Recent battles",
  unfinished: "unfinished",
  fromLink: "From a link",
  games: "Odds for a game",
  keepThis: "Keep this",
  close: "Close",
  licences: "Licences",
  copyResult: "Copy result",
  copyLink: "Copy link",
  copyEmbed: "Copy embed code",
  copied: "Copied.",
  copyByHand: "Copy it from the box.",
  noResult: "There is no result to copy yet.",
  toShare: "Text to share",
  update: "Load the new release",
  promise: "Nothing is sampled, and nothing leaves your device.",
  visiting: "This is from a link. Your own is kept.",
  back: "Back to mine",
  damagedLink: "This link is damaged: part of it may be missing.",
  newerLink: "This link was made by a newer release of Oddsmith, or is damaged.",
};

export type Word = keyof typeof english;

/** Machine-translated. */
const german: Record<Word, string> = {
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
  damagedLink: "Dieser Link ist beschädigt: Vielleicht fehlt ein Teil.",
  newerLink: "Dieser Link stammt aus einer neueren Version von Oddsmith oder ist beschädigt.",
};

export function say(word: Word): string {
  return (document.documentElement.lang === "de" ? german : english)[word];
}

export function speak(language: unknown): void {
  document.documentElement.lang = byId<HTMLSelectElement>("language").value = /^de\b/.test(String(language))
    ? "de"
    : "en";
  for (const element of document.querySelectorAll<HTMLElement>("[data-say]"))
    element.textContent = say(element.dataset.say as Word);
  byId("shared").setAttribute("aria-label", say("toShare"));
}
