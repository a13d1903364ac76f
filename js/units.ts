// The short form of a list of units, for code that reads an input beside the maths.
import type { Side, Unit } from "../build/wasm/oddsmith.js";

/** What is neither form is left for the maths to refuse. */
export function listOf(units: Unit[] | Record<string, number | undefined>): Unit[] {
  if (units?.constructor !== Object) return units as Unit[];
  return Object.entries(units).flatMap(([type, count]) => (count === undefined ? [] : { type, count }));
}

/** The same battle, with each of its sides' units as a list. */
export function inLongForm<Input extends object>(battle: Input): Input {
  const entries = Object.entries(battle).map(([key, value]) => {
    if (key === "then" && Array.isArray(value)) return [key, value.map(inLongForm)];
    const side = value as unknown as Side | undefined;
    return [key, key !== "game" && side?.units ? { ...side, units: listOf(side.units) } : value];
  });
  return Object.fromEntries(entries);
}
