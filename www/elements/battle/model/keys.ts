// Lets the fields and the fold of a list's item follow it when the list changes.

/** A copy of the item keeps a symbol, and the maths never sees it. */
const KEY = Symbol();
let keys = 0;

export function keyOf(item: object & { [KEY]?: number }): number {
  item[KEY] ??= keys++;
  return item[KEY];
}
