// Values that may still be text, as they come from attributes and fields. The maths does the reading.
import type { Typed } from "./api.ts";
import { type Chance, readChance, readNumber } from "./engine/core.ts";
import { problemOf } from "./engine/jobs.ts";

export function refusal(field: string, problem: string): Error {
  return Object.assign(new Error(`${field}: ${problem}`), { code: "invalid-input", field });
}

/** Reads text, and leaves anything else for the maths to judge. */
export function numberOf<Value extends Typed | undefined>(
  value: Value,
  field: string,
): Exclude<Value, string> | number {
  try {
    return typeof value === "string" ? readNumber(value) : (value as Exclude<Value, string>);
  } catch (error) {
    throw refusal(field, problemOf(error).message);
  }
}

export function chanceOf(value: Chance): number {
  return typeof value === "string" ? readChance(value) : value;
}

/** Drops the binary residue that a little arithmetic leaves on a decimal. */
export function tidy(value: number): number {
  return Number(value.toPrecision(15));
}
