// The tests drive the machine's own Chromium, offline, on the page that `build` wrote.

import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
const phone = { viewport: { width: 360, height: 740 }, hasTouch: true };
const desktop = { viewport: { width: 1280, height: 800 } };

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
    { name: "phone", testMatch: "*.page.ts", use: phone },
    { name: "desktop", testMatch: "*.page.ts", use: desktop },
    { name: "package", testMatch: "package.ts" },
    { name: "bench", testMatch: "bench.ts", use: desktop },
  ],
});
