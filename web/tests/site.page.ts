import { inflateSync } from "node:zlib";
import { GAME, Host, expect, test } from "./support";

test.use({ offline: false });

let [host, address] = [new Host(), ""];
test.beforeEach(async () => {
  host = new Host();
  address = await host.start();
});
test.afterEach(() => host.stop());

test("the site updates without losing work, and opens once its host is gone @firefox", async ({
  user,
  page,
}) => {
  await page.goto(address);
  await user.paste(`Ann: ${GAME}`);
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller !== null)).toBe(true);
  host.edit = (name, content) =>
    name === "offline.js"
      ? String(content).replace(/[\w+/]{43}=/, "next")
      : name === "index.html"
        ? String(content).replace("<title>", "<title>next ")
        : content;
  await page.reload();
  await expect(user.notice).toContainText("A new version is ready");
  host.stop();
  await user.tap("Reload");
  await expect(page).toHaveTitle(/^next /);
  await expect(page.locator(".score")).toHaveText("167");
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
  await user.tap("Print, save");
  await user.tap("Copy a link");
  await expect(user.notice).toContainText("Link copied");
  const link = await user.clipboard();
  expect(String(inflateSync(Buffer.from(link.replace(`${address}#v1=`, ""), "base64url")))).not.toMatch(
    /555|Cyril|Dues|xlsx/,
  );
  await page.goto(link);
  await expect(user.notice).toContainText("one of your sheets");
  await expect(page.getByRole("heading", { level: 2 })).toHaveText(["Ann", "Bo"]);
});
