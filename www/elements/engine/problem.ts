// Errors as plain data, since their own fields would not survive the trip from a worker.
import type { OddsmithEventMap } from "../api/types.ts";

/** `message` is English and begins with the field's path. The id and the values let it be said in other words. */
export type Problem = OddsmithEventMap<unknown, unknown>["oddsmith-error"]["detail"] & Reason;

interface Reason {
  message: string;
  messageId?: string | undefined;
  values?: Record<string, string> | undefined;
}

export type Outcome<Value> = { value: Value; problem?: undefined } | { value?: undefined; problem: Problem };

export function problemOf(error: unknown): Problem {
  const { message = String(error), code = "unavailable", field = "", messageId, values } = error as Partial<Problem>;
  return { message, code, field, messageId, values };
}

export function attempt<Value>(work: () => Value): Outcome<Value> {
  try {
    return { value: work() };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}

/** An error like those that the maths throws. */
export function refusal(field: string, { message, messageId, values }: Reason): Error {
  const text = field ? `${field}: ${message}` : message;
  return Object.assign(new Error(text), { code: "invalid-input", field, messageId, values });
}

export function withoutPath({ message, field }: Problem): string {
  return message.startsWith(`${field}: `) ? message.slice(field.length + 2) : message;
}

/** A job's `this`, with which it can show what it has so far. */
export type Report<Result> = (interim: Result) => void;
