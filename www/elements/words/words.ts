// The languages that are known, and all that an element needs to speak one.
import { Format } from "../../../js/format.ts";
import type { Catalogue } from "../api/types.ts";
import type { attackEnglish } from "../attack/words/en.ts";
import { type Problem, withoutPath } from "../engine/problem.ts";
import { english } from "./en.ts";
import { type Say, speaker } from "./speaker.ts";

/** Those of attacks are only in their own scripts. */
type Messages = typeof english & typeof attackEnglish;

export type MessageId = keyof typeof english;

export interface Words {
  /** The language of the messages, which is English where the one asked for is not known. */
  language: string;
  format: Format;
  say: Say<Messages>;
  /** A name from a rule set, in this language if the catalogue has it. */
  named(name: string): string;
  list(items: string[]): string;
  /** A refusal as a sentence, without the path of its field. */
  explain(problem: Problem): string;
}

const catalogues = new Map<string, Catalogue>([
  ["en", { names: { "1 armies": "army", "1 hits": "hit", "1 materials": "material", "1 resources": "resource" } }],
]);

export function addCatalogue(language: string, { messages, names }: Catalogue): void {
  const key = language.toLowerCase();
  const known = catalogues.get(key);
  catalogues.set(key, { messages: { ...known?.messages, ...messages }, names: { ...known?.names, ...names } });
}

export function wordsFor(locale: string): Words {
  const format = new Format(locale, {
    oneIn: (count) => say("oneIn", { count }),
    lessThan: (chance) => say("lessThan", { chance }),
  });
  const regional = format.locale.toLowerCase();
  const known = [regional.replace(/-.*/, ""), regional].filter((key) => catalogues.has(key));
  const layers = known.map((key) => catalogues.get(key));
  const language = known.at(-1) ?? "en";
  const messages = Object.assign({}, english, ...["en", ...known].map((key) => catalogues.get(key)?.messages));
  const names = new Map(layers.flatMap((layer) => Object.entries(layer?.names ?? {})));
  const say: Words["say"] = speaker<Messages>(messages, format);
  let lists: Intl.ListFormat | undefined;
  return {
    language,
    format,
    say,
    named: (name) => names.get(name) ?? name,
    list(items) {
      lists ??= new Intl.ListFormat(language);
      return lists.format(items);
    },
    explain(problem) {
      const id = `error.${problem.messageId}`;
      if (id in messages) return speaker<Record<string, "{value}">>(messages, format)(id, problem.values as never);
      return withoutPath(problem)
        .replace(/^./, (first) => first.toUpperCase())
        .replace(/[^.?]$/, "$&.");
    },
  };
}
