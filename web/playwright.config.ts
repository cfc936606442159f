// The tests drive the machine's own browsers, offline, on the page that `build` wrote.

import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const found = (program: string): string => execSync(`command -v ${program}`, { encoding: "utf8" }).trim();
const executablePath = process.env.CHROMIUM ?? found("chromium");
const phone = { viewport: { width: 360, height: 740 }, hasTouch: true };
const desktop = { viewport: { width: 1280, height: 800 } };

// Playwright drives a Firefox that is not its own build by WebDriver BiDi. From 1.65 it needs a command that ESR lacks.
const firefox = {
  browserName: "firefox" as const,
  channel: "moz-firefox",
  launchOptions: {
    executablePath: process.env.FIREFOX ?? found("firefox-esr firefox || true").split("\n")[0],
  },
  offline: false,
  permissions: [],
};

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/web/tests",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 2,
  use: {
    offline: true,
    launchOptions: { executablePath },
    permissions: ["clipboard-read", "clipboard-write"],
  },
  projects: [
    { name: "phone", testMatch: "*.page.ts", grep: /@phone/, use: phone },
    { name: "desktop", testMatch: "*.page.ts", use: desktop },
    { name: "firefox", testMatch: "*.page.ts", grep: /@firefox/, use: { ...desktop, ...firefox } },
    { name: "logic", testMatch: "*.logic.ts" },
    { name: "package", testMatch: "package.ts" },
    { name: "bench", testMatch: "bench.ts", use: desktop },
  ],
});
