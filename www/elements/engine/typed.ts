// Values that may still be text, as they come from attributes and fields. The maths does the reading.

import { readChance, readNumber } from "#module";
import type { Typed } from "../api/types.ts";
import type { Chance } from "./core.ts";
import { problemOf, refusal } from "./problem.ts";

/** Reads text, and leaves anything else for the maths to judge. */
export function numberOf<Value extends Typed | undefined>(
  value: Value,
  field: string,
): Exclude<Value, string> | number {
  try {
    return typeof value === "string" ? readNumber(value) : (value as Exclude<Value, string>);
  } catch (error) {
    const problem = problemOf(error);
    throw problem.code === "internal" ? error : refusal(field, problem);
  }
}

export function chanceOf(value: Chance): number {
  return typeof value === "string" ? readChance(value) : value;
}

/** Drops the binary residue that a little arithmetic leaves on a decimal. */
export function tidy(value: number): number {
  return Number(value.toPrecision(15));
}
