// The functions for duels, battles and wagers, as the package and the elements call them.
import * as wasm from "../build/wasm/oddsmith.js";
import { guardOf } from "./guard.ts";

export type * from "../build/wasm/oddsmith.js";

const guarded = guardOf(wasm.__wbg_reset_state);
// This mark lets an embed leave out the functions that it does not call.
const guard: typeof guarded = /* @__NO_SIDE_EFFECTS__ */ (call) => guarded(call);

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
