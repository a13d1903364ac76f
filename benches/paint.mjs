// The time from a control's event to the paint that shows its odds, with the CPU slowed fourfold.
import { chromium } from "@playwright/test";
import { serve } from "../scripts/lib/server.mjs";
import { eclipse, factions, GAMES, plain } from "./cases.mjs";

/** @type {[name: string, tab: string, input: object][]} */
const SCENES = [
  ["duel", "duel", { n: 30, m: 30 }],
  ["wager", "wager", {}],
  ["plain 30", "battle", plain(30)],
  ["risk 30", "battle", GAMES.risk(30)],
  ["land 30", "battle", GAMES.land(30)],
  ["sea 8", "battle", GAMES.sea(8)],
  ["space 8", "battle", GAMES.space(8)],
  ["factions 8", "battle", factions(8)],
  ["eclipse 4", "battle", eclipse(4)],
  ["eclipse 8", "battle", eclipse(8)],
];

/** Runs in the page. Browsers deliver a drag's events at the start of a frame, so this does too. @param {Element} element */
async function drag(element) {
  const frame = () => new Promise(requestAnimationFrame);
  const painted = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(0);
    });
  const control = /** @type {HTMLInputElement} */ (element.shadowRoot?.querySelector("[type=range], .stepper input"));
  const [first, step] = [Number(control.value), Number(control.step || 1)];
  /** @type {[control: number[], odds: number[]]} */
  const [controls, odds] = [[], []];
  for (let move = 1; move <= 60; move++) {
    const answered = new Promise((resolve) => element.addEventListener("oddsmith-result", resolve, { once: true }));
    let isAnswered = false;
    void answered.then(() => {
      isAnswered = true;
    });
    await frame();
    const start = performance.now();
    control.value = String(first + step * (move % 3));
    control.dispatchEvent(new Event("input"));
    await painted();
    controls.push(performance.now() - start);
    if (!isAnswered) await answered.then(frame).then(painted);
    odds.push(performance.now() - start);
  }
  return [controls, odds].map((times) => times.sort((one, other) => one - other)[30]);
}

/** The least that any page could do: one slider that sets one figure. */
const BARE = `<meta name="viewport" content="width=device-width"><div></div><script>
  const root = document.querySelector("div").attachShadow({ mode: "open" });
  root.innerHTML = "<h1></h1><input type=range>";
  root.lastChild.oninput = ({ target }) => {
    root.firstChild.textContent = target.value;
    root.host.dispatchEvent(new Event("oddsmith-result"));
  };
</script>`;

/** The median times to the control's paint and to that of the odds, at full speed and slowed. @param {import("@playwright/test").Locator} element */
async function measure(element) {
  const page = element.page();
  const atFullSpeed = await element.evaluate(drag);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  const slowed = await element.evaluate(drag);
  await page.close();
  return [...atFullSpeed, ...slowed].map(Number);
}

export async function measurePaint() {
  const [server, browser] = await Promise.all([
    serve("dist/site"),
    chromium.launch({ executablePath: process.env.CHROMIUM }),
  ]);
  const phone = () => browser.newPage({ viewport: { width: 390, height: 800 } });
  const bare = await phone();
  await bare.setContent(BARE);
  const rows = [{ name: "a bare slider, for scale", times: await measure(bare.locator("div")) }];
  for (const [name, tab, input] of SCENES) {
    const page = await phone();
    await page.goto(`${server.url}#${tab}`);
    const element = page.locator(`oddsmith-${tab}`);
    await element.evaluate((element, input) => Object.assign(element, { input }), input);
    await page.waitForFunction((tab) => Reflect.get(document.querySelector(`oddsmith-${tab}`) ?? {}, "result"), tab);
    rows.push({ name, times: await measure(element) });
  }
  await browser.close();
  server.close();
  return rows;
}
