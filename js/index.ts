// The package's public functions. The build takes their types from the Rust source.
export {
  battle,
  battleTimeline,
  bestRetreat,
  chanceNeeded,
  duel,
  duelText,
  duelTimeline,
  games,
  roundsLeft,
  stakeNeeded,
  unitsNeeded,
  wager,
  wagerLedger,
  winMap,
} from "./core.ts";
