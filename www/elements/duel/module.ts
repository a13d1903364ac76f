// The module for duels and wagers.
import init from "../../../build/wasm/oddsmith-duel.js";
import { checkJson, readChance, readNumber } from "../../../js/duels/guarded.ts";
import { Module, type Packed } from "../engine/module.ts";
import { JOBS } from "./jobs.ts";

declare const DUELS: Packed;

export const duels = new Module(DUELS, { init, reader: { checkJson, readChance, readNumber }, jobs: JOBS });
