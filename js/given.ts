import type { RuleSet } from "../build/wasm/oddsmith.js";

/** An argument of type `T`, whose lists may be read-only and whose optional keys may be `undefined`. */
export type Given<T, IsJson = false> = T extends string
  ? IsJson extends true
    ? string
    : T
  : T extends object
    ? {
        // A rule set may be imported from JSON, whose words are all typed as `string`.
        readonly [Key in keyof T]:
          | Given<T[Key], T extends RuleSet ? true : IsJson>
          | (undefined extends T[Key] ? undefined : never);
      }
    : T;
