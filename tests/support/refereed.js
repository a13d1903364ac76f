import { battle } from "oddsmith";
import { assertClose, scripted } from "./battles.js";
import { bruteForce } from "./oracle.js";

/** With scripts, the package's result is the referee's in full. `name` is what a failure calls it. */
export function assertIsRefereed(input, name = "result") {
  const [result, { swings: _, ...expected }] = [battle(scripted(input)), bruteForce(input)];
  // The package lists every number of survivors that gained units could make, and the referee those that they do.
  for (const role of ["attacker", "defender"])
    while (expected[role].survivors.length < result[role].survivors.length) expected[role].survivors.push(0);
  assertClose(result, expected, 1e-10, name);
}
