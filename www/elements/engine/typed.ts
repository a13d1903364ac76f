// Values that may still be text, as they come from attributes and fields. The maths does the reading.

import type { Chance } from "../../../js/duels/guarded.ts";
import type { Typed } from "../api/types.ts";
import { problemOf, refusal } from "./problem.ts";

export interface Reader {
  checkJson(text: string): void;
  readChance(text: string): number;
  readNumber(text: string): number;
}

/** Every module reads text alike, so whichever has started serves them all. */
export let reader: Reader;

export function readWith(started: Reader): void {
  reader = started;
}

/** Reads text, and leaves anything else for the maths to judge. */
export function numberOf<Value extends Typed | undefined>(
  value: Value,
  field: string,
): Exclude<Value, string> | number {
  try {
    return typeof value === "string" ? reader.readNumber(value) : (value as Exclude<Value, string>);
  } catch (error) {
    const problem = problemOf(error);
    throw problem.code === "internal" ? error : refusal(field, problem);
  }
}

export function chanceOf(value: Chance): number {
  return typeof value === "string" ? reader.readChance(value) : value;
}

/** Drops the binary residue that a little arithmetic leaves on a decimal. */
export function tidy(value: number): number {
  return Number(value.toPrecision(15));
}
