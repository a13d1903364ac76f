// A framework sets an inline object again each time it draws. Obeying that would undo whatever the user did since.
import { attempt } from "../engine/problem.ts";

function fingerprint(value: unknown): string | undefined {
  return attempt(() => JSON.stringify(value)).value;
}

export class Repeats {
  readonly #lastSet = new Map<string, string | undefined>();

  /** Whether the host is setting a property to what it set last time, or to what it is already. */
  isRepeat(property: string, value: unknown, present: unknown): boolean {
    const [now, last] = [fingerprint(value), this.#lastSet.get(property)];
    this.#lastSet.set(property, now);
    // It also sets `undefined` for whatever it has not been given.
    if (value === undefined || value === null) return last === undefined || last === "null";
    // No framework repeats a number or a text, so a host that does means it.
    return now !== undefined && ((typeof value === "object" && now === last) || now === fingerprint(present));
  }

  forget(property: string): void {
    this.#lastSet.delete(property);
  }
}
