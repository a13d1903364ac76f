// The package's public functions. The build takes their types from the Rust source.
export { attack, attackGames, bestDice } from "./attacks/core.ts";
export {
  battle,
  battleTimeline,
  bestArmy,
  bestOrder,
  bestRetreat,
  bestSplit,
  campaign,
  chanceNeeded,
  duel,
  duelText,
  duelTimeline,
  games,
  playOut,
  raid,
  roundsLeft,
  stakeNeeded,
  unitsNeeded,
  wager,
  wagerLedger,
  winMap,
} from "./core.ts";
export { OddsmithError } from "./error.ts";
