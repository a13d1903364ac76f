// Turns a message's id and values into text. The page around the elements uses this too, with messages of its own.
import type { Format } from "../../../js/format.ts";
import type { Message } from "../api/types.ts";

type Holes<Text> = Text extends `${string}{${infer Name}}${infer Rest}` ? Name | Holes<Rest> : never;
type Names<Entry> = Entry extends { other: infer Text } ? Holes<Text> | "count" : Holes<Entry>;

/** The compiler checks that a message gets the values that its English text names. */
export type Say<Messages> = <Id extends keyof Messages>(
  id: Id,
  ...values: [Names<Messages[Id]>] extends [never] ? [] : [Record<Names<Messages[Id]>, string | number>]
) => string;

export type Translation<Messages> = Record<keyof Messages, Message>;

/** Numbers are written to at most three digits or whole, and `count` chooses the plural form. */
export function speaker<Messages>(messages: Translation<Messages>, format: Format): Say<Messages> {
  let plurals: Intl.PluralRules | undefined;
  return (id, ...given) => {
    const values: Record<string, string | number> = given[0] ?? {};
    let message: Message = messages[id];
    if (typeof message !== "string") {
      plurals ??= new Intl.PluralRules(format.locale, { maximumFractionDigits: 1 });
      message = message[plurals.select(Number(values.count))] ?? message.other;
    }
    return message.replace(/\{(\w+)\}/g, (hole, name) => {
      const value = values[name] ?? hole;
      return typeof value === "number" ? format.about(value) : value;
    });
  };
}
