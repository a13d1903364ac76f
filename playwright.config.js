import { defineConfig } from "@playwright/test";

if (!process.env.CHROMIUM) throw new Error("Set CHROMIUM to the browser's path, or run the tests with npm test");

export default defineConfig({
  testDir: "tests/browser",
  reporter: "list",
  workers: 1,
  forbidOnly: true,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  use: { launchOptions: { executablePath: process.env.CHROMIUM } },
});
