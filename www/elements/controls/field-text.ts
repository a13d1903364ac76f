// Between a field's value and its text. A field takes back whatever the page prints.

import type { Format } from "../../../js/format.ts";
import type { Typed } from "../api/types.ts";
import { attempt, refusal } from "../engine/problem.ts";
import { chanceOf, numberOf, reader, tidy } from "../engine/typed.ts";

export interface Notation {
  /** `dice` is a count, or text such as D6+1 that the maths reads. */
  kind: "chance" | "dice" | "count" | "integer" | "amount";
  /** The sides of the die whose faces a chance is counted in. */
  die?: number | undefined;
}

/** The value as a number, or NaN. */
export function numberIn({ kind }: Notation, value: Typed | undefined): number {
  if (value === undefined) return Number.NaN;
  const number = attempt(() => (kind === "chance" ? chanceOf(value) : numberOf(value, ""))).value;
  return typeof number === "number" ? number : Number.NaN;
}

export function writeField(notation: Notation, value: Typed | undefined, format: Format, isGrouped = true): string {
  const { kind, die = 0 } = notation;
  const number = numberIn(notation, value);
  if (Number.isNaN(number)) return String(value ?? "");
  if (kind !== "chance")
    return isGrouped && Number.isSafeInteger(number) && number >= 1e4 && number < 1e15
      ? format.number(number)
      : format.typed(number);
  const faces = tidy(number * die);
  if (die && Number.isInteger(faces)) return `${faces}/${die}`;
  // A decimal that ends is shown whole, and one such as 1/6 to four digits.
  const percent = tidy(100 * number);
  return `${format.typed(Number(percent.toPrecision(12)) === percent ? percent : Number(percent.toPrecision(4)))}%`;
}

/** Throws if the text is no value of this kind. A chance stays text, so that 1/6 stays a sixth. */
export function readField({ kind, die }: Notation, typed: string, format: Format): Typed {
  const text = format.inLatinDigits(typed);
  const refuse = (messageId: string) => refusal("", { message: messageId, messageId, values: { value: text } });
  if (text === "") throw refuse("empty");
  if (kind === "dice") return /^\d{1,9}$/.test(text) ? Number(text) : text;
  if (kind === "chance") {
    const chance = asChance(text, die);
    if (attempt(() => reader.readChance(chance)).problem) throw refuse(die ? "not-a-roll" : "not-a-percentage");
    return chance;
  }
  const number = reader.readNumber(format.unambiguous(text.replace(/(\d)\+$/, "$1")));
  if (kind !== "amount" && !Number.isSafeInteger(number)) throw refuse("not-whole");
  if (kind === "count" && number < 0) throw refuse("negative");
  return number;
}

/** A bare number from 1 up is in the field's own unit: so many faces of the die, or per cent. */
function asChance(text: string, die: number | undefined): string {
  const [, face, orMore] = /^(\d+)(\+?)$/.exec(text) ?? [];
  if (die && face) return `${orMore ? die + 1 - Number(face) : face}/${die}`;
  return /^[1-9]\d*([.,]\d*)?$/.test(text) ? `${text}%` : text;
}
