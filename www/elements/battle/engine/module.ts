// The module for battles.
import init from "../../../../build/wasm/oddsmith.js";
import { checkJson, readChance, readNumber } from "../../../../js/battles/guarded.ts";
import { Module, type Packed } from "../../engine/module.ts";
import { JOBS } from "./jobs.ts";

declare const BATTLES: Packed;

export const battles = new Module(BATTLES, { init, reader: { checkJson, readChance, readNumber }, jobs: JOBS });
