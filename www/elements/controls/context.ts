import type { View } from "../api/types.ts";
import type { Problem } from "../engine/problem.ts";
import type { Words } from "../words/words.ts";

/** What a calculator hands to the functions that draw it. */
export interface Context<Input> extends Words {
  input: Input;
  view: View;
  /** Why the maths refused the input, if it did. The field at that path says so. */
  refused: Problem | undefined;
  /** Each field that is drawn enters its name under its path, so that the answer can name the one at fault. */
  fieldNames: { set(path: string, name: string): unknown };
  /** Whether the result on show belongs to `input`. */
  current: boolean;
  /** The folds of rare controls that are open. Unlike `view.open`, they are no part of a link. */
  unfolded: Pick<Set<string>, "has">;
  toggle(fold: string): void;
  edit(changes: Partial<Input>): void;
  /** Absent while there is nothing to undo. */
  undo: (() => void) | undefined;
  look(changes: Partial<View>): void;
  /** Moves the focus, once the change that was just made is drawn. */
  focus(selector: string): void;
}
