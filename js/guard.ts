// Wraps the functions of a wasm module, so that they throw an `OddsmithError` and a crash costs only one call.
import { OddsmithError } from "./error.ts";

type Guard = <Args extends unknown[], Result>(call: (...args: Args) => Result) => (...args: Args) => Result;

/** `reset` gives the module a fresh instance. */
export function guardOf(reset: () => void): Guard {
  /** A trap runs no destructors, so it can leave the instance's stack, heap and caches in any state. */
  let hasCrashed = false;
  /** A getter in the input may itself call in, and the instance cannot be replaced under the outer call. */
  let callsUnderWay = 0;

  return (call) =>
    (...args) => {
      callsUnderWay++;
      try {
        if (hasCrashed && callsUnderWay === 1) {
          // Synchronous, which Chrome allows on a page's thread for a module of up to 8 MB.
          reset();
          hasCrashed = false;
        }
        return call(...args);
      } catch (cause) {
        // Not every crash is a `WebAssembly.RuntimeError`: a stack overflow, for one, is not.
        const refusal = cause as OddsmithError | undefined;
        if (refusal?.code === "invalid-input" || refusal?.code === "too-large") throw new OddsmithError(refusal);
        hasCrashed = true;
        const message = `this is a bug in Oddsmith, not a fault in the input (${cause})`;
        throw new OddsmithError({ message, code: "internal", field: "", messageId: "internal", values: {} }, { cause });
      } finally {
        callsUnderWay--;
      }
    };
}
