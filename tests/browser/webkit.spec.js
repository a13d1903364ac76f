// Safari's engine, as WebKitGTK. Playwright drives only its own build of it, so this speaks WebDriver.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { serve } from "../../scripts/lib/server.mjs";
import { expect, test } from "./fixtures.js";

async function launchWebKit() {
  const screen = spawn(process.env.XVFB, ["-displayfd", "1"], { stdio: ["ignore", "pipe", "ignore"] });
  const DISPLAY = `:${Number(await once(screen.stdout, "data"))}`;
  const { url, close: freePort } = await serve("dist/site");
  freePort();
  const driver = spawn(process.env.WEBKIT, [`--port=${new URL(url).port}`], {
    env: { ...process.env, DISPLAY },
    stdio: "ignore",
    detached: true,
  });
  const close = () => {
    process.kill(-driver.pid);
    screen.kill();
  };
  const post = async (path, body) => {
    const { value } = await (await fetch(url + path, { method: "POST", body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  return { url, post, close };
}

test("WebKit answers, on the page's thread and in the worker, and draws the bar", async ({ site }) => {
  test.skip(process.platform !== "linux", "Only Linux has WebKitGTK");
  const { url, post, close } = await launchWebKit();
  try {
    await expect(() => fetch(`${url}status`)).toPass();
    const { sessionId } = await post("session", { capabilities: {} });
    await post(`session/${sessionId}/url`, { url: `${site.url}#battle` });
    const inPage = (read) => () =>
      post(`session/${sessionId}/execute/sync`, {
        script: `const element = document.querySelector("oddsmith-battle");
          return (${read})((selector) => element.shadowRoot?.querySelector(selector), element)`,
        args: [],
      });
    const figure = inPage((find) => find("[part=figure]")?.textContent);
    await expect.poll(figure).toMatch(/\d%/);
    await inPage((_, element) => {
      const armies = (count) => ({ units: [{ type: "army", count }] });
      element.input = { game: "risk", attacker: armies(7), defender: armies(6) };
      element.view = { open: ["map"] };
    })();
    await expect.poll(figure).toBe("64.0%");
    await inPage((find) => find("button.more").click())();
    await expect.poll(inPage((find) => find(".reply")?.textContent)).toContain("8 against 6: 73.0%");
    const colour = inPage((find) => getComputedStyle(find("[part=bar] > *")).backgroundColor);
    expect(await colour()).not.toBe("rgba(0, 0, 0, 0)");
  } finally {
    close();
  }
});
