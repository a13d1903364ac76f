// What any element needs of its wasm module. It is imported as `#module`, which is another file in the embed for attacks.
export { default as init, initSync } from "../../../build/wasm/oddsmith.js";
export { checkJson, readChance, readNumber } from "../../../js/guarded.ts";
