import { repeat } from "lit/directives/repeat.js";

/** Lit's `repeat`, but drawn at once, since the answer above the list needs the names of the fields in it. */
export function keyedList<Item>(
  items: Item[],
  keyOf: (item: Item) => unknown,
  draw: (item: Item, index: number) => unknown,
): unknown {
  const drawn = items.map(draw);
  return repeat(items, keyOf, (_, index) => drawn[index]);
}
