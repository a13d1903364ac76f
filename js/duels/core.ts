// Starts the wasm on import, so that callers need no set-up.
import { initSync } from "../../build/wasm/oddsmith-duel.js";
import bytes from "../../build/wasm/oddsmith-duel_bg.wasm";

initSync({ module: bytes });

export * from "./guarded.ts";
