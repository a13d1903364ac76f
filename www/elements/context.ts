import type { Format } from "../../js/format.ts";
import type { View } from "./api.ts";

/** What a calculator hands to the functions that draw it. */
export interface Context<Input> {
  input: Input;
  view: View;
  format: Format;
  /** The path of the field that the maths refused, if any. */
  refused: string | undefined;
  /** Whether the result on show belongs to `input`. */
  current: boolean;
  edit(changes: Partial<Input>): void;
  look(changes: Partial<View>): void;
  /** Moves the focus, once the change that was just made is drawn. */
  focus(selector: string): void;
}
