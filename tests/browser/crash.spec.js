// A real trap, on the page's thread and in a worker.
import { battle } from "oddsmith";
import { plain } from "../support/battles.js";
import { expect, figure, percent, test } from "./fixtures.js";

/** Defines `wreck`, after which every pointer in the first instance's memory points outside it. */
function offerWreck() {
  const offer = (instance) => {
    self.wreck ??= () => void new Uint8Array(instance.exports.memory.buffer).fill(255);
    return instance;
  };
  const { instantiate, Instance } = WebAssembly;
  WebAssembly.instantiate = (...args) => instantiate(...args).then(offer);
  WebAssembly.Instance = new Proxy(Instance, { construct: (_, args) => offer(new Instance(...args)) });
}

const SET_UP = `<script>
  (${offerWreck})();
  Blob = class extends Blob {
    constructor(parts, options) {
      super(["(", ${offerWreck}, ")();", ...parts], options);
    }
  };
  window.codes = [];
  addEventListener("oddsmith-error", ({ detail }) => codes.push(detail.code));
</script>`;

test("after a trap on the page's thread, it owns up, and answers the next input", async ({ page, site }) => {
  await page.goto(await site.host(`${SET_UP}${site.script}<oddsmith-duel result-only p="0.5"></oddsmith-duel>`));
  const element = page.locator("oddsmith-duel");
  await expect(figure(page)).toHaveText("50.0%");
  await element.evaluate((duel) => {
    wreck();
    duel.n = 20;
  });
  await expect(element).toContainText("a bug in Oddsmith");
  await element.evaluate((duel) => Object.assign(duel, { n: 30 }));
  await expect(figure(page)).toHaveText("75.0%");
  expect(await page.evaluate(() => codes)).toEqual(["internal"]);
});

test("and likewise after a trap in a worker", async ({ page, site }) => {
  const large = (count) => ({ attacker: plain(400, 0.3), defender: plain(count, 0.3) });
  const tag = `<oddsmith-battle result-only input='${JSON.stringify(large(395))}'></oddsmith-battle>`;
  await page.goto(await site.host(SET_UP + site.script + tag));
  const element = page.locator("oddsmith-battle");
  const ask = (input) => element.evaluate((battle, input) => Object.assign(battle, { input }), input);
  await expect(figure(page)).toHaveText(percent(battle(large(395)).attackerWins));
  const [worker] = page.workers();
  await worker.evaluate(() => wreck());
  await ask(large(400));
  await expect(element).toContainText("a bug in Oddsmith");
  await ask(large(405));
  await expect(figure(page)).toHaveText(percent(battle(large(405)).attackerWins));
  expect(await page.evaluate(() => codes)).toEqual(["internal"]);
  expect(page.workers()).toEqual([worker]);
});
