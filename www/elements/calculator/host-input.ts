// What a calculator is asked to solve, as the host and the user take turns to set it.

import { attempt, problemOf, refusal } from "../engine/problem.ts";
import { reader } from "../engine/typed.ts";

export type Values = Record<string, unknown>;

export class HostInput {
  /** The values of single attributes, such as `n` and `game`, which may fill the gaps in a later `input`. */
  readonly singles: Values = {};
  #value: unknown = {};
  #copy: unknown;
  /** The `input` attribute, until it has been checked: `JSON.parse` is vague, and lets a repeated key pass. */
  #json: string | undefined;
  /** Whether a whole input has been set since the last was solved. */
  isWhole = false;

  get value(): Values {
    return this.#value as Values;
  }

  /** For the host, which may change it and set it again. */
  get copy(): unknown {
    this.#copy ??= attempt(() => structuredClone(this.#value)).value ?? this.#value;
    return this.#copy;
  }

  /** `fillers` gives the singles that apply to this value. */
  setWhole(value: unknown, fillers: (value: Values) => Values, json?: string): void {
    const given = value ?? {};
    this.replace(isObject(given) ? { ...fillers(given), ...withoutUndefined(given) } : given);
    this.#json = json;
    this.isWhole = true;
  }

  /** Sets one value, or with `null` removes it, and keeps only `kept` of the others. */
  setSingle(key: string, value: unknown, kept: Values): void {
    const next = { ...kept, [key]: value };
    this.singles[key] = value;
    if (value === null || value === undefined) for (const values of [next, this.singles]) delete values[key];
    this.#value = next;
    this.#copy = undefined;
  }

  replace(value: unknown): void {
    this.#value = value;
    this.#copy = this.#json = undefined;
  }

  /** The value, once the maths can be asked about it. */
  checked(): Values {
    this.isWhole = false;
    try {
      if (this.#json !== undefined) reader.checkJson(this.#json);
    } catch (error) {
      const { code, message } = problemOf(error);
      throw code === "internal" ? error : refusal("input", { message });
    }
    if (!isObject(this.#value)) throw refusal("input", { message: "this is not an object" });
    return this.#value;
  }
}

function isObject(value: unknown): value is Values {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function withoutUndefined(values: Values): Values {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}
