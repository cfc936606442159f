import { inflateSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { GAME, Host, expect, test } from "./support";

test.use({ offline: false });

let [host, address] = [new Host(), ""];
test.beforeEach(async () => {
  host = new Host();
  address = await host.start();
});
test.afterEach(() => host.stop());

async function installed(page: Page): Promise<void> {
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
}

test("the site updates without losing work, and opens once its host is gone @firefox", async ({
  user,
  page,
}) => {
  await page.goto(address);
  await user.paste(`Ann: ${GAME}`);
  await installed(page);
  host.upload("index.html", "offline.js");
  await page.reload();
  await expect(user.notice).toContainText("A new version is ready");
  host.stop();
  await user.tap("Reload");
  await expect(page).toHaveTitle(/^next /);
  await expect(page.locator(".score")).toHaveText("167");
});

/** Runs in the page. Looks for a new version, and says whether that ends up `activated` or `redundant`. */
async function tryToUpdate(): Promise<string> {
  const registration = await navigator.serviceWorker.ready;
  return new Promise((resolve) => {
    registration.onupdatefound = (): void => {
      const worker = registration.installing;
      worker?.addEventListener("statechange", () => {
        if (worker.state === "activated" || worker.state === "redundant") resolve(worker.state);
      });
    };
    void registration.update();
  });
}

test("a version whose page has not reached the host is not installed @firefox", async ({ page }) => {
  await page.goto(address);
  await installed(page);
  host.upload("offline.js");
  expect(await page.evaluate(tryToUpdate)).toBe("redundant");
  host.upload("index.html");
  expect(await page.evaluate(tryToUpdate)).toBe("activated");
  await page.reload();
  await expect(page).toHaveTitle(/^next /);
});

test("a cache that was cleared is filled again @firefox", async ({ page }) => {
  await page.goto(address);
  await installed(page);
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await page.reload();
  await expect.poll(() => page.evaluate(() => caches.match("index.html").then(Boolean))).toBe(true);
  host.stop();
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("tenpin");
});

test("the browser takes the site for one that can be installed", async ({ page, context }) => {
  await page.goto(address);
  const { installabilityErrors } = await (
    await context.newCDPSession(page)
  ).send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});

test("a link holds a workbook's bowling, and nothing else of it", async ({ user, page }) => {
  await page.goto(address);
  await user.open("club.xlsx");
  await user.tap("Print, send");
  await user.tap("Send to someone");
  await expect(page.getByLabel("What will be sent")).toHaveValue(/X 7\/ 9-/);
  await page.evaluate(() => Reflect.deleteProperty(window, "ClipboardItem"));
  await user.tap("Copy the link");
  await expect(user.notice).toContainText("Link copied");
  const link = await user.clipboard();
  expect(String(inflateSync(Buffer.from(link.replace(`${address}#v1=`, ""), "base64url")))).not.toMatch(
    /555|Cyril|Dues|xlsx/,
  );
  await page.goto(link);
  await expect(user.notice).toContainText("one of your sheets");
  await expect(page.getByRole("heading", { level: 2 })).toHaveText(["Ann", "Bo"]);
});
