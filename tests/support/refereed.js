import { battle } from "oddsmith";
import { assertClose } from "./battles.js";
import { bruteForce } from "./oracle.js";

/** The package's result is the referee's in full. `name` is what a failure calls it. */
export function assertIsRefereed(input, name = "result") {
  const [result, { swings: _, ...expected }] = [battle(input), bruteForce(input)];
  // The package lists every number of survivors that gained units could make, and the referee those that they do.
  for (const role of ["attacker", "defender"])
    while (expected[role].survivors.length < result[role].survivors.length) expected[role].survivors.push(0);
  assertClose(result, expected, 1e-10, name);
}
