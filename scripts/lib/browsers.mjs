// Finds or installs the browsers for the tests. A missing one stops the run.
import { existsSync } from "node:fs";
import { attempt, fail, onPath, say } from "./shell.mjs";

const BROWSERS = {
  CHROMIUM: {
    programs: ["chromium", "chromium-browser", "google-chrome"],
    places: [
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
      "/Applications/Chromium.app/Contents/MacOS/Chromium",
      "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
    ],
    apt: ["chromium"],
    brew: "google-chrome",
    winget: "Google.Chrome",
  },
  FIREFOX: {
    programs: ["firefox-esr", "firefox"],
    places: ["/Applications/Firefox.app/Contents/MacOS/firefox", "C:\\Program Files\\Mozilla Firefox\\firefox.exe"],
    // Debian has the first, and Ubuntu the second.
    apt: ["firefox-esr", "firefox"],
    brew: "firefox",
    winget: "Mozilla.Firefox",
  },
  // WebKitGTK and a screen for it, which only Linux has.
  WEBKIT: { programs: ["WebKitWebDriver"], apt: ["webkit2gtk-driver", "webkitgtk-webdriver"] },
  XVFB: { programs: ["Xvfb"], apt: ["xvfb"] },
};

/** Leaves the browser's path in the environment variable `name`, where the user may also put it. @param {keyof typeof BROWSERS} name */
export function ensureBrowser(name) {
  const { programs, places, apt, brew, winget } = { places: [], brew: "", winget: "", ...BROWSERS[name] };
  const find = () => process.env[name] || [...programs.map(onPath), ...places].find((path) => path && existsSync(path));
  if (!find() && onPath("apt-get")) {
    say(`Installing ${apt.at(-1)}`);
    const asRoot = process.getuid?.() === 0 ? [] : ["sudo", "--non-interactive"];
    /** @param {string[]} args */
    const aptGet = (...args) =>
      attempt("env", [...asRoot, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", ...args]);
    if (aptGet("update"))
      apt.some((name) => aptGet("install", "--yes", "--no-install-recommends", name, "fonts-liberation"));
  }
  const path = find();
  if (!path || !existsSync(path)) {
    const commands = { darwin: `brew install --cask ${brew}`, win32: `winget install ${winget}` };
    const command =
      Reflect.get(commands, process.platform) ?? apt.map((name) => `sudo apt-get install ${name}`).join("  or  ");
    fail(`Nothing at ${path ?? `any usual place for ${apt.at(-1)}`}. Set ${name} to its path, or run:\n\n  ${command}`);
  }
  process.env[name] = path;
}
