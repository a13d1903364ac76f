import { attempt } from "../engine/problem.ts";

/**
 * A host's value as it is now, in plain objects and arrays. The host may change its own later, and a proxy such as
 * Vue's cannot be cloned for a worker. What cannot be copied is left for the maths to refuse.
 */
export function snapshot<Value>(value: Value): Value {
  return (attempt(() => copy(value)).value as Value) ?? value;
}

function copy(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copy);
  if (Object.prototype.toString.call(value) !== "[object Object]") return value;
  return Object.fromEntries(Object.entries(value as object).map(([key, item]) => [key, copy(item)]));
}
