/** What every function throws when it refuses its input, or crashes. */
export class OddsmithError extends Error {
  /** `too-large` is past a limit, which the message names. `internal` is a bug in Oddsmith, and has a `cause`. */
  readonly code: "invalid-input" | "too-large" | "internal";
  /** The path of the field at fault, such as `defender.units[1].hit`. */
  readonly field: string;
  /** Names the message, such as `past-limit`, so that a program can put it in its own words. */
  readonly messageId: string;
  /** What the message quotes, by name. */
  readonly values: Record<string, string>;

  constructor(
    details: Pick<OddsmithError, "message" | "code" | "field" | "messageId" | "values">,
    options?: { cause: unknown },
  ) {
    super(details.message, options);
    this.name = "OddsmithError";
    this.code = details.code;
    this.field = details.field;
    this.messageId = details.messageId;
    this.values = details.values;
  }
}
