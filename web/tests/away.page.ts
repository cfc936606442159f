import { deflateSync } from "node:zlib";
import { GAME, PAGE, expect, test } from "./support";

/** Version 1 of the stored work and of a link. These must open for good. */
const WORK = '{"version":1,"text":"Kit: X 7/","options":{"scoring":"current-frame"}}';
const linkTo = (json: string | Buffer): string => `${PAGE}#v1=${deflateSync(json).toString("base64url")}`;

test("work survives a reload", async ({ user, page }) => {
  await user.paste(`Ann: ${GAME}`);
  await page.reload();
  await user.hasText(`Ann: ${GAME}`);
  await page.evaluate((work) => localStorage.setItem("tenpin.v1", work), WORK);
  await page.reload();
  await user.hasText("Kit: X 7/");
  await expect(page.getByLabel("Scoring")).toHaveValue("current-frame");
});

test("a copied link holds the sheet", async ({ user, page }) => {
  await user.paste(`Zoë: ${GAME}`);
  await user.tap("Print, save");
  await user.tap("Copy a link");
  await expect(page.locator(".notice")).toContainText("Link copied");
  await user.tap("Clear");
  await page.goto(await user.clipboard());
  await user.hasText(`Zoë: ${GAME}`);
});

test("a link never overwrites saved work unasked", async ({ user, page }) => {
  await user.paste("Ann: X");
  await page.goto(linkTo(WORK));
  await user.hasText("Kit: X 7/");
  await user.paste("Kit: X 7/ 9-");
  await page.reload();
  await user.tap("Back to mine");
  await user.hasText("Ann: X");
  await page.goto(linkTo(WORK));
  await user.tap("Keep this one instead");
  await page.reload();
  await user.hasText("Kit: X 7/");
});

test("a bad link gets a message and changes nothing", async ({ user, page }) => {
  await user.paste("Ann: X");
  const links = [
    linkTo(WORK).slice(0, -9),
    linkTo('{"version":1,"text":7}'),
    linkTo(Buffer.alloc(40 << 20, " ")),
    `${PAGE}#v2=a`,
  ];
  for (const link of links) {
    await page.goto(link);
    await expect(page.locator(".notice")).toContainText("was not opened");
    await user.tap("Close");
    await user.hasText("Ann: X");
  }
});

test("downloads are the program's files, and the corrected copy keeps every other byte", async ({ user }) => {
  const sheet = (total: number): Buffer =>
    Buffer.from(`Name;Game;Scratch;Hdcp;Total\r\nRenée;${GAME};167;20;${total}\r\n`, "latin1");
  await user.open("night.csv", sheet(178));
  await expect(user.summary).toContainText("1 to put right");
  await user.tap("Print, save");
  expect(await user.download("Corrected copy")).toEqual(sheet(178));
  await expect(user.page.getByText(/No figure was changed\. Left.*178 → 187 on line 2/)).toBeVisible();
  await user.tap("Reading");
  await user.page.getByLabel("Marks and scores").selectOption("right");
  expect(await user.download("Corrected copy")).toEqual(sheet(187));
  expect(String(await user.download("Games (CSV)"))).toMatch(/^\ufeffname,notation,.*\nRenée,X 7\//);
  expect(String(await user.download("Mistakes (CSV)"))).toContain("wrong-sum,,178,187");
  expect(String(await user.download("Statistics (CSV)"))).toContain("Renée,1,167");
  expect(JSON.parse(String(await user.download("Results (JSON)")))).toMatchObject([
    { total: 167, verdict: "wrong" },
  ]);
});

test("printing shows every card of a night, and no control", async ({ user, page }) => {
  await user.paste(`Ann: ${GAME}\n`.repeat(30));
  await page.evaluate(() => {
    window.print = () => (document.title = `${document.querySelectorAll(".card").length} cards`);
  });
  await user.tap("Print, save");
  await user.tap("Print");
  await expect(page).toHaveTitle("30 cards");
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("button:visible, .cm-editor:visible")).toHaveCount(0);
});
