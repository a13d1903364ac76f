// The elements' public types. The build publishes this file as those of `oddsmith/elements`.
import type { Battle, BattleResult, Chance, DuelResult, Game, LedgerRow, Role, WagerResult } from "./index.js";

/** A number, or text as a person types one. */
export type Typed = number | string;

export interface DuelInput {
  n: Typed;
  m: Typed;
  p: Chance;
  q: Chance;
}

export interface WagerInput {
  guesserFunds: Typed;
  setterFunds: Typed;
  /** The bet of every round in the ledger: the minimum, if absent. */
  bet?: Typed | undefined;
  declaredRounds: Typed;
  /** The minimum, if absent. */
  declarationStake?: Typed | undefined;
  /** The first round in which the guesser may know the answer. */
  solveFrom: Typed;
  /** The chance of finding it in each round from then on. */
  solveChance: Chance;
}

export interface WagerOutput {
  ledger: LedgerRow[];
  play: WagerResult;
}

/** The choices that change what is shown, but not the odds. */
export interface View {
  /** The advice that is unfolded: any of `needed`, `retreat`, `map`, `timeline` and `ledger`. */
  open: string[];
  /** The chance that "how many do I need?" aims for, and the side that asks. */
  target: Chance;
  side: Role;
  /** What winning a battle is worth. */
  prize: number;
  /** Hit chances read as rolls of a die with so many sides, or as percentages at 0. */
  die: number;
}

export interface OddsmithEventMap<Input, Result> {
  /** The odds of the latest input are known. */
  "oddsmith-result": CustomEvent<{ input: Input; result: Result }>;
  /** The latest input was refused, or WebAssembly could not start (`unavailable`). */
  "oddsmith-error": CustomEvent<{
    message: string;
    code: "invalid-input" | "too-large" | "unavailable";
    field: string;
  }>;
  /** The user changed `input` or `view`. */
  "oddsmith-change": CustomEvent<null>;
}

export interface OddsmithElement<Input, Result> extends HTMLElement {
  /** What to solve. What it leaves out comes from the attributes, and then from the example. */
  input: Partial<Input>;
  view: Partial<View>;
  /** The result of the latest input, once there is one. */
  readonly result: Result | undefined;
  /** Shows the answer alone, with no controls, charts or advice. */
  resultOnly: boolean;
  addEventListener<Name extends keyof OddsmithEventMap<Input, Result>>(
    name: Name,
    listener: (event: OddsmithEventMap<Input, Result>[Name]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...args: Parameters<HTMLElement["addEventListener"]>): void;
}

export interface OddsmithDuelElement extends OddsmithElement<DuelInput, DuelResult>, DuelInput {}

export interface OddsmithWagerElement extends OddsmithElement<WagerInput, WagerOutput>, WagerInput {}

export interface OddsmithBattleElement extends OddsmithElement<Battle, BattleResult> {
  game: Game | undefined;
  theatre: string | undefined;
  /** Hides the game picker. */
  lockGame: boolean;
}

declare global {
  interface HTMLElementTagNameMap {
    "oddsmith-duel": OddsmithDuelElement;
    "oddsmith-battle": OddsmithBattleElement;
    "oddsmith-wager": OddsmithWagerElement;
  }
}
