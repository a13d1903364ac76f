/** What every function throws when it refuses its input, or crashes. */
export interface OddsmithError extends Error {
  /** `too-large` is past a limit, which the message names. `internal` is a bug in Oddsmith, and has a `cause`. */
  code: "invalid-input" | "too-large" | "internal";
  /** The path of the field at fault, such as `defender.units[1].hit`. */
  field: string;
  /** Names the message, such as `past-limit`, so that a program can put it in its own words. */
  messageId: string;
  /** What the message quotes, by name. */
  values: Record<string, string>;
}
