// The module for attacks.
import init from "../../../build/wasm/oddsmith-attack.js";
import { checkJson, readChance, readNumber } from "../../../js/attacks/guarded.ts";
import { Module, type Packed } from "../engine/module.ts";
import { JOBS } from "./jobs.ts";

declare const ATTACKS: Packed;

export const attacks = new Module(ATTACKS, { init, reader: { checkJson, readChance, readNumber }, jobs: JOBS });
