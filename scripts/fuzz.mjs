// `npm run fuzz -- [seed] [scale]`: the fuzz and property tests with a new seed, and many times the runs.
import "./build.mjs";
import { run, say } from "./lib/shell.mjs";

const [seed = String(Date.now() % 1e9), scale = "20"] = process.argv.slice(2);
say(`Fuzzing with seed ${seed}, at ${scale} times the usual runs`);
const files = ["fuzz", "properties", "advice"].map((name) => `tests/package/${name}.test.js`);
run(process.execPath, ["--test", "--test-reporter=spec", ...files], { FUZZ_SEED: seed, FUZZ_SCALE: scale });
