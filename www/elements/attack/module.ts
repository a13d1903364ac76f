// `#module`, in the embed for attacks.
export { default as init, initSync } from "../../../build/wasm/oddsmith-attack.js";
export { checkJson, readChance, readNumber } from "../../../js/attacks/guarded.ts";
