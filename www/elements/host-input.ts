// What a calculator is asked to solve, as the host and the user take turns to set it.
import { checkJson } from "./engine/core.ts";
import { problemOf } from "./engine/jobs.ts";
import { refusal } from "./typed.ts";

type Values = Record<string, unknown>;

export class HostInput {
  /** The values of single attributes, such as `n` and `game`, which fill the gaps in a later `input`. */
  readonly #singles: Values = {};
  #value: unknown = {};
  /** The `input` attribute, until it has been checked: `JSON.parse` is vague, and lets a repeated key pass. */
  #json: string | undefined;
  /** Whether a whole input has been set since the last was solved. */
  isFresh = false;

  get value(): Values {
    return this.#value as Values;
  }

  setWhole(value: unknown): void {
    this.replace(isObject(value) ? { ...this.#singles, ...withoutUndefined(value) } : (value ?? { ...this.#singles }));
    this.isFresh = true;
  }

  setJson(json: string | null): void {
    try {
      this.setWhole(json === null ? undefined : JSON.parse(json));
    } catch {
      this.setWhole(undefined);
    }
    this.#json = json ?? undefined;
  }

  /** Sets one value, or with `null` removes it, and keeps only `kept` of the others. */
  setSingle(key: string, value: unknown, kept: Values): void {
    const next = { ...kept, [key]: value };
    this.#singles[key] = value;
    if (value === null || value === undefined) for (const values of [next, this.#singles]) delete values[key];
    this.#value = next;
  }

  replace(value: unknown): void {
    this.#value = value;
    this.#json = undefined;
  }

  /** The value, once the maths can be asked about it. */
  checked(): Values {
    this.isFresh = false;
    try {
      if (this.#json !== undefined) checkJson(this.#json);
    } catch (error) {
      throw refusal("input", problemOf(error).message);
    }
    if (!isObject(this.#value)) throw refusal("input", "this is not an object");
    return this.#value;
  }
}

function isObject(value: unknown): value is Values {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function withoutUndefined(values: Values): Values {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}
