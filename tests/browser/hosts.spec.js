// The elements inside other people's pages and frameworks.
import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { attack } from "oddsmith";
import { AXIS, army, plain } from "../support/battles.js";
import { codeBlocks } from "../support/docs.js";
import { box, button, expect, figure, inputOf, percent, test } from "./fixtures.js";

/** Bundles the manual's example as `Example`, with a script that mounts it. */
function app(example, mount) {
  const contents = `${example.replace('import "oddsmith/elements";', "").replace("export default", "const Example =")}\n${mount}`;
  const flags = {
    __VUE_OPTIONS_API__: "true",
    __VUE_PROD_DEVTOOLS__: "false",
    __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: "false",
  };
  return buildSync({
    stdin: { contents, loader: "jsx", resolveDir: "." },
    bundle: true,
    jsx: "automatic",
    define: flags,
    write: false,
    logLevel: "error",
  }).outputFiles[0].text;
}

const [react] = codeBlocks("docs/embedding.md", "jsx");
const [, script, template] = /<script setup>([\s\S]*)<\/script>\s*<template>([\s\S]*)<\/template>/.exec(
  codeBlocks("docs/embedding.md", "vue")[0],
);
const APPS = {
  "React 19": app(
    react,
    `import { StrictMode } from "react";
    import { flushSync } from "react-dom";
    import { createRoot } from "react-dom/client";
    const root = createRoot(document.querySelector("#app"));
    window.show = (isShown) => flushSync(() => root.render(isShown && <StrictMode><Example /></StrictMode>));`,
  ),
  "Vue 3": app(
    script.replace('"vue"', '"vue/dist/vue.esm-bundler.js"'),
    `import { createApp } from "vue/dist/vue.esm-bundler.js";
    let app;
    window.show = (isShown) => {
      app?.unmount();
      app = isShown ? createApp({ template: ${JSON.stringify(template)}, setup: () => ({ chance }) }) : undefined;
      if (!app) return;
      app.config.compilerOptions.isCustomElement = (tag) => tag.startsWith("oddsmith-");
      app.mount("#app");
    };`,
  ),
};

for (const [name, content] of Object.entries(APPS)) {
  test(`in ${name}, an inline input keeps the player's taps, and a quick unmount leaves nothing`, async ({
    page,
    site,
  }) => {
    await page.goto(await site.host(`${site.script}<div id="app"></div>`));
    await page.addScriptTag({ content });
    await page.evaluate(() => {
      window.results = 0;
      addEventListener("oddsmith-result", () => window.results++);
      for (const isShown of [true, false, true]) window.show(isShown);
    });
    await expect(page.locator("output")).toHaveText("0.656");
    await button(page, "Fewer: Attacker Army").click();
    await button(page, "More: Defender Army").click();
    await expect(page.locator("output")).toHaveText("0.206");
    await expect(box(page, "Attacker Army")).toHaveValue("2");
    expect(await page.evaluate(() => window.results)).toBe(3);
    const workersStarted = await page.evaluate(
      async (input) => {
        let started = 0;
        window.Worker = new Proxy(Worker, { construct: (Own, args) => ++started && new Own(...args) });
        const element = Object.assign(document.querySelector("oddsmith-battle"), { input });
        window.show(false);
        await element.updateComplete;
        // A worker would start once the promises that are due have settled.
        await new Promise((resolve) => setTimeout(resolve));
        return started;
      },
      { game: undefined, attacker: plain(4000, 0.3), defender: plain(4000, 0.3) },
    );
    expect(workersStarted).toBe(0);
    await expect.poll(() => page.workers()).toHaveLength(0);
  });
}

test("the manual's React example is hydrated from a server's HTML", async ({ page, site }) => {
  const mount = `import { renderToString } from "react-dom/server";
    import { hydrateRoot } from "react-dom/client";
    const app = document.querySelector("#app");
    app.innerHTML = renderToString(<Example />);
    hydrateRoot(app, <Example />);`;
  await page.goto(await site.host(`${site.script}<div id="app"></div>`));
  await page.addScriptTag({ content: app(react, mount) });
  await expect(page.locator("output")).toHaveText("0.656");
  await button(page, "More: Attacker Army").click();
  await expect(page.locator("output")).toHaveText("0.785");
});

test("Vue's false and undefined are not taken for values", async ({ page, site }) => {
  const template = `<oddsmith-duel :result-only="false" :n="n" :input="undefined" p="0.5" />
    <oddsmith-battle :lock-game="false" :input="input" :game="undefined" :theatre="undefined" :battles="undefined" />`;
  const mount = `import { createApp, ref } from "vue/dist/vue.esm-bundler.js";
    window.n = ref(30);
    const input = ${JSON.stringify({ game: "risk", attacker: army({ army: 3 }), defender: army({ army: 2 }) })};
    const app = createApp({ template: ${JSON.stringify(template)}, setup: () => ({ n: window.n, input }) });
    app.config.compilerOptions.isCustomElement = (tag) => tag.startsWith("oddsmith-");
    app.mount("#app");`;
  await page.goto(await site.host(`${site.script}<div id="app"></div>`));
  await page.addScriptTag({ content: app("", mount) });
  await expect(figure(page)).toHaveText(["75.0%", "65.6%"]);
  await expect(page.getByLabel("Game", { exact: true })).toBeVisible();
  await page.evaluate(() => Object.assign(window.n, { value: undefined }));
  await expect(box(page, "Your candies")).toHaveValue("10");
});

test("a battle outlasts another game that the host sets, and an edit to its rule set", async ({ page, site }) => {
  await page.goto(await site.host(`${site.script}<oddsmith-battle game="risk"></oddsmith-battle>`));
  const set = (values) =>
    page.locator("oddsmith-battle").evaluate((element, values) => Object.assign(element, values), values);
  await box(page, "Attacker Army").fill("3");
  const game = JSON.parse(readFileSync("docs/examples/dungeon.json", "utf8"));
  const input = { attacker: army({ knight: 7 }), defender: army({ goblin: 2 }) };
  await set({ game, input });
  await expect(box(page, "Attacker Knight")).toHaveValue("7");
  game.units.find(({ type }) => type === "knight").name = "Paladin";
  await set({ game, input });
  await expect(box(page, "Attacker Paladin")).toHaveValue("7");
  await set({ game: "risk" });
  await expect(box(page, "Attacker Army")).toHaveValue("3");
});

test("as an item of a flex or grid row on a narrow screen, it fits and nothing overlaps", async ({ page, site }) => {
  const battle = '<oddsmith-battle game="twilight-imperium-4"></oddsmith-battle>';
  const places = ["flex", "grid"].flatMap((display) =>
    [battle, `<div>${battle}</div>`].map((item) => `<div style="display: ${display}">${item}</div>`),
  );
  await page.setViewportSize({ width: 320, height: 600 });
  await page.goto(await site.host(site.script + places.join("")));
  await expect(figure(page)).toHaveText(places.map(() => /\d/));
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  const boxes = await page
    .locator("oddsmith-battle")
    .first()
    .locator("button, input, select")
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  const overlap = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1 &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1;
  expect(boxes.filter((one) => boxes.some((other) => other !== one && overlap(one, other)))).toEqual([]);
});

test("setting what is there already changes nothing, and the result is a copy", async ({ page, site }) => {
  await page.goto(await site.host(`${site.script}<oddsmith-battle game="${AXIS}" theatre="sea"></oddsmith-battle>`));
  const element = page.locator("oddsmith-battle");
  await page.getByLabel("Game", { exact: true }).selectOption("Risk");
  await box(page, "Attacker Army").fill("3");
  await box(page, "Defender Army").fill("2");
  await element.evaluate((element) => {
    element.result.attackerWins = 0;
    Object.assign(element, { input: element.input, view: { prize: 1 } });
  });
  await expect(figure(page)).toHaveText("65.6%");
  const game = JSON.parse(readFileSync("docs/examples/castles.json", "utf8"));
  await element.evaluate((element, game) => Object.assign(element, { theatre: undefined, game }), game);
  await page.locator("button.more").first().click();
  const before = await inputOf(element);
  await element.evaluate((element, game) => Object.assign(element, { game }), game);
  await expect(figure(page)).toHaveText(/\d/);
  expect(await inputOf(element)).toEqual(before);
});

test("it has a width wherever it is put, and never more than there is", async ({ page, site }) => {
  const duel = "<oddsmith-duel result-only></oddsmith-duel>";
  const places = ["display: flex", "display: grid; place-items: center", "float: left"].map(
    (style) => `<div style="${style}">${duel}</div>`,
  );
  await page.goto(await site.host(`${site.script}${places.join("")}<dialog open>${duel}</dialog>`));
  await expect(figure(page)).toHaveCount(4);
  const widths = () => page.locator("[part=answer]").evaluateAll((all) => all.map(({ offsetWidth }) => offsetWidth));
  expect(Math.min(...(await widths()))).toBeGreaterThan(300);
  await page.setViewportSize({ width: 320, height: 600 });
  expect(Math.max(...(await widths()).slice(0, 2))).toBeLessThan(320);
});

test("all text stands on the element's own surface, and the script is ASCII", async ({ page, site }) => {
  expect(readFileSync("dist/site/oddsmith.js").every((byte) => byte < 128)).toBe(true);
  const input = JSON.stringify({ game: AXIS, attacker: army({ tank: 2 }), defender: army({ tank: 1 }) });
  await page.goto(
    await site.host(
      `${site.script}<oddsmith-wager></oddsmith-wager><oddsmith-duel></oddsmith-duel><oddsmith-battle input='${input}'></oddsmith-battle>`,
    ),
  );
  await expect(figure(page)).toHaveText([/\d/, /\d/, /\d/]);
  const adrift = await page.locator("[part=base] *:visible").evaluateAll((all) => {
    const hasText = ({ childNodes }) => [...childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    const hasSurface = (element) =>
      element &&
      (getComputedStyle(element).backgroundColor !== "rgba(0, 0, 0, 0)" || hasSurface(element.parentElement));
    return all
      .filter((element) => hasText(element) && !element.matches(".unseen") && !hasSurface(element))
      .map(({ textContent }) => textContent);
  });
  expect(adrift).toEqual([]);
});

test("its words follow the nearest lang, and a host can add a language", async ({ page, site }) => {
  await page.goto(
    await site.host(
      `${site.script}<div lang="de-AT"><oddsmith-battle game="${AXIS}"></oddsmith-battle></div><p lang="fr"><oddsmith-duel></oddsmith-duel>`,
    ),
  );
  await box(page, "Angreifer Panzer").fill("x");
  await expect(page.locator("oddsmith-battle")).toContainText('"x" ist keine Zahl.');
  await page.evaluate(() =>
    customElements.get("oddsmith-duel").addLanguage("fr", { messages: { "you.label": "de gagner" } }),
  );
  await expect(page.locator("oddsmith-duel [part=answer]")).toContainText(/59,9\s%\s+de gagner.*You win/s);
});

test("Vue's reactive objects are copied, and as JSON their nested changes are followed", async ({ page, site }) => {
  const weapon = { count: 300, attacks: 3, skill: 4, strength: 4, ap: 0, damage: "D3", rerollHits: "failed" };
  const input = {
    game: "warhammer-40k-10",
    weapons: [weapon],
    target: { models: 105, toughness: 5, save: 5, wounds: 2 },
  };
  const template = `<oddsmith-attack :input="attack" :attacks="[attack]" :view="view" />
    <oddsmith-battle :input="JSON.stringify(battle)" />`;
  const mount = `import { createApp, ref } from "vue/dist/vue.esm-bundler.js";
    window.battle = ref(${JSON.stringify({ game: "risk", attacker: army({ army: 3 }), defender: army({ army: 2 }) })});
    const [attack, view] = [ref(${JSON.stringify(input)}), ref({ played: { battle: "", moves: [0], counts: [] } })];
    const app = createApp({ template: ${JSON.stringify(template)}, setup: () => ({ attack, view, battle }) });
    app.config.compilerOptions.isCustomElement = (tag) => tag.startsWith("oddsmith-");
    app.mount("#app");`;
  const scripts = `${site.script}<script src="${site.url}oddsmith-attack.js"></script>`;
  await page.goto(await site.host(`${scripts}<div id="app"></div>`));
  await page.addScriptTag({ content: app("", mount) });
  await expect(figure(page)).toHaveText([percent(attack(input).destroyed), "65.6%"]);
  expect(
    await page
      .locator("oddsmith-attack")
      .evaluate(({ result, attacks, view }) => [result.destroyed, attacks.length, view.played.moves]),
  ).toEqual([attack(input).destroyed, 1, [0]]);
  await page.evaluate(() => window.battle.value.attacker.units[0].count++);
  await expect(figure(page).last()).toHaveText("78.5%");
});

test("in an iframe's document it has its styles and that document's language", async ({ page, site }) => {
  const frame = `<iframe height="700" srcdoc='<html lang="de">'></iframe>`;
  await page.goto(await site.host(`${site.script}<oddsmith-duel></oddsmith-duel>${frame}`));
  await expect(figure(page)).toHaveText("59.9%");
  await page.evaluate(() =>
    frames[0].document.body.append(document.querySelector("oddsmith-duel"), document.createElement("oddsmith-battle")),
  );
  const inside = page.frameLocator("iframe");
  await expect(figure(inside)).toHaveText([/^59,9\s%$/, /\d,\d/]);
  for (const answer of await inside.locator("[part=answer]").all())
    await expect(answer).toHaveCSS("position", "sticky");
  await box(inside, "Deine Bonbons").fill("20");
  await page.evaluate(() => frames[0].document.documentElement.setAttribute("lang", "en"));
  await expect(figure(inside).first()).toHaveText("78.8%");
});
