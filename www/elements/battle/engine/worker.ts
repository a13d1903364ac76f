import { initSync } from "../../../../build/wasm/oddsmith.js";
import { serve } from "../../engine/jobs.ts";
import { JOBS } from "./jobs.ts";

serve(initSync, JOBS);
