// The functions for duels and wagers, as the package and the elements call them.
import * as wasm from "../../build/wasm/oddsmith-duel.js";
import { guardOf } from "../guard.ts";

export type * from "../../build/wasm/oddsmith-duel.js";

const guard = guardOf(wasm.__wbg_reset_state);

export const chanceNeeded = guard(wasm.chanceNeeded);
export const checkJson = guard(wasm.checkJson);
export const duel = guard(wasm.duel);
export const duelText = guard(wasm.duelText);
export const duelTimeline = guard(wasm.duelTimeline);
export const readChance = guard(wasm.readChance);
export const readNumber = guard(wasm.readNumber);
export const roundsLeft = guard(wasm.roundsLeft);
export const stakeNeeded = guard(wasm.stakeNeeded);
export const wager = guard(wasm.wager);
export const wagerLedger = guard(wasm.wagerLedger);
export const wagerMinimum = guard(wasm.wagerMinimum);
export const wagerWorkings = guard(wasm.wagerWorkings);
