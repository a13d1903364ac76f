// The wasm's functions, as the package and the elements call them: a crash costs only the call that it happens in.
import * as wasm from "../build/wasm/oddsmith.js";
import type { OddsmithError } from "./error.ts";

export type * from "../build/wasm/oddsmith.js";

/** A trap runs no destructors, so it can leave the instance's stack, heap and caches in any state. */
let hasCrashed = false;
/** A getter in the input may itself call in, and the instance cannot be replaced under the outer call. */
let callsUnderWay = 0;

function isRefusal(error: unknown): boolean {
  const code = (error as Partial<OddsmithError> | undefined)?.code;
  return code === "invalid-input" || code === "too-large";
}

function internalError(cause: unknown): OddsmithError {
  const error = new Error(`this is a bug in Oddsmith, not a fault in the input (${cause})`, { cause });
  return Object.assign(error, { code: "internal" as const, field: "", messageId: "internal", values: {} });
}

function guard<Args extends unknown[], Result>(call: (...args: Args) => Result): (...args: Args) => Result {
  return (...args) => {
    callsUnderWay++;
    try {
      if (hasCrashed && callsUnderWay === 1) {
        // Synchronous, which Chrome allows on a page's thread for a module of up to 8 MB.
        wasm.__wbg_reset_state();
        hasCrashed = false;
      }
      return call(...args);
    } catch (error) {
      // Not every crash is a `WebAssembly.RuntimeError`: a stack overflow, for one, is not.
      if (isRefusal(error)) throw error;
      hasCrashed = true;
      throw internalError(error);
    } finally {
      callsUnderWay--;
    }
  };
}

export const battle = guard(wasm.battle);
export const battleTimeline = guard(wasm.battleTimeline);
export const battleWithin = guard(wasm.battleWithin);
export const bestArmy = guard(wasm.bestArmy);
export const bestOrder = guard(wasm.bestOrder);
export const bestPurchase = guard(wasm.bestPurchase);
export const bestRetreat = guard(wasm.bestRetreat);
export const bestSplit = guard(wasm.bestSplit);
export const campaign = guard(wasm.campaign);
export const campaignWithin = guard(wasm.campaignWithin);
export const chanceNeeded = guard(wasm.chanceNeeded);
export const checkJson = guard(wasm.checkJson);
export const describeGame = guard(wasm.describeGame);
export const describeSteps = guard(wasm.describeSteps);
export const duel = guard(wasm.duel);
export const duelText = guard(wasm.duelText);
export const duelTimeline = guard(wasm.duelTimeline);
export const games = guard(wasm.games);
export const paintWinMap = guard(wasm.paintWinMap);
export const playOut = guard(wasm.playOut);
export const raid = guard(wasm.raid);
export const readChance = guard(wasm.readChance);
export const readNumber = guard(wasm.readNumber);
export const retreatAdvice = guard(wasm.retreatAdvice);
export const roundsLeft = guard(wasm.roundsLeft);
export const stakeNeeded = guard(wasm.stakeNeeded);
export const survey = guard(wasm.survey);
export const unitsNeeded = guard(wasm.unitsNeeded);
export const usualPlay = guard(wasm.usualPlay);
export const wager = guard(wasm.wager);
export const wagerLedger = guard(wasm.wagerLedger);
export const wagerMinimum = guard(wasm.wagerMinimum);
export const wagerWorkings = guard(wasm.wagerWorkings);
export const winMap = guard(wasm.winMap);
