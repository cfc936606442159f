import { GAME, PAGE, expect, linkTo, test } from "./support";

const WORK = '{"version":1,"text":"Kit: X 7/","options":{"scoring":"current-frame"}}';

test("a change in one tab keeps the games of another @firefox", async ({ user, page }) => {
  await user.paste("Ann: X");
  const other = await user.again();
  await other.hasText("Ann: X");
  await other.paste(`Ann: X\nBo: ${GAME}`);
  await user.hasText(`Ann: X\nBo: ${GAME}`);
  await page.getByLabel("Scoring").selectOption("World Bowling");
  await expect(other.page.getByLabel("Scoring")).toHaveValue("current-frame");
  await page.reload();
  await user.hasText(`Ann: X\nBo: ${GAME}`);
});

test("a tab that has missed a change keeps the other version as an older copy", async ({ user, page }) => {
  await user.paste("Ann: X");
  // A tab hears nothing of its own writes.
  await page.evaluate(() => {
    const key = Object.keys(localStorage)[0] ?? "";
    localStorage.setItem(
      key,
      localStorage
        .getItem(key)
        ?.replace("Ann", "Bo")
        .replace(/"changed":\d/, '"changed":0.') ?? "",
    );
  });
  await page.keyboard.type(" 7/");
  await expect(await user.listRestorable()).toHaveText([/^BoOlder copy/]);
  await expect(user.sheets).toHaveText(["Ann"]);
});

test("a link is a new sheet, and going back finds the newest of one's own @firefox", async ({
  user,
  page,
}) => {
  await user.paste(`Ann: ${GAME}`);
  const other = await user.again();
  await page.goto(linkTo(WORK));
  await user.hasText("Kit: X 7/");
  await other.paste(`Ann: ${GAME}\nBo: X`);
  await expect(other.page.locator(".card")).toHaveCount(2);
  await user.tap("Back to mine");
  await user.hasText(`Ann: ${GAME}\nBo: X`);
  await page.goto(linkTo(WORK));
  await user.hasText("Kit: X 7/");
  await user.tap("Undo");
  await expect(page.locator(".score").first()).toHaveText("167");
  await user.tap(/^Sheets/);
  await expect(user.sheets).toHaveCount(2);
});

test("another sheet gets a fresh reading, and undo brings back the old one whole", async ({ user, page }) => {
  await user.paste("Name,G1,G2,Series\nAnn,150,160,310");
  await user.tap("Reading");
  await page.getByLabel("In a game, 10 means").selectOption("rolls");
  await user.paste("Name,G1,G2,Series\nBo,150,160,301");
  await expect(user.summary).toContainText("1 mistake to fix");
  await expect(page.getByLabel("In a game, 10 means")).toHaveValue("auto");
  await user.tap("Undo");
  await expect(page.getByLabel("In a game, 10 means")).toHaveValue("rolls");
});

test("a workbook has the same notes and name after a reload @firefox", async ({ user, page }) => {
  await user.open("club.xlsx");
  await expect(user.summary).toContainText("Dues");
  const summary = (await user.summary.textContent()) ?? "";
  await page.reload();
  await expect(user.summary).toHaveText(summary);
  await expect(page.getByRole("button", { name: /^Sheets/ })).toContainText("club.xlsx");
});

test("a backup brings back every sheet, with the bytes of its file", async ({ user, page }) => {
  const csv = Buffer.from(`Name;Game;Total\r\nRenée;${GAME};167\r\n`, "latin1");
  await user.open("night.csv", csv);
  await expect(user.summary).toContainText("No mistakes");
  await user.open("club.xlsx");
  await expect(user.summary).toContainText("Dues");
  await expect(user.summary).toContainText("2 sheets");
  const summary = (await user.summary.textContent()) ?? "";
  await user.tap(/^Sheets/);
  const backup = await user.download("Back up everything");
  await page.evaluate(() => (localStorage.clear(), indexedDB.deleteDatabase("tenpin"), 0));
  await page.reload();
  await user.open("backup.json", backup);
  await expect(user.summary).toHaveText(summary);
  await user.tap(/^Sheets/);
  await user.tap(/^night\.csv/);
  await user.tap("Print, send");
  expect(await user.download("Corrected copy")).toEqual(csv);
  await expect(user.notice).toContainText("night-corrected.csv");
});

test("each list of a new sheet begins at its first page", async ({ user, page }) => {
  const long = Buffer.from(Array.from({ length: 120 }, (_, nth) => `Bowler ${nth}x: ${GAME}\n`).join(""));
  // A file with the name of an earlier one gets a number.
  for (const [tab, row, number] of [
    ["Cards", ".card", ""],
    ["Stats", ".season figure", " (2)"],
    ["Reading", ".lines li", " (3)"],
  ] as const) {
    await user.open("long.txt", long);
    await expect(user.notice).toContainText(`long${number}.txt`);
    await user.tap(tab);
    await user.tap("Next");
    await user.open("short.txt", Buffer.from(`Ann: ${GAME}`));
    await expect(user.notice).toContainText(`short${number}.txt`);
    await expect(page.locator(row).first()).toContainText(tab === "Stats" ? "Bowler 0x" : "Ann");
  }
});

test("a file to send holds only the bowling", async ({ user, page }) => {
  await user.open("club.xlsx");
  await user.tap("Print, send");
  await user.tap("Send to someone");
  const sent = await user.download("Save a file to send");
  await expect(page.getByRole("button", { name: "Copy the link" })).toHaveCount(0);
  expect(String(sent)).not.toMatch(/555|Cyril|Dues|club/);
  await user.open("sent.json", sent);
  await expect(user.notice).toContainText("Added 1 sheet");
  await expect(page.getByRole("heading", { level: 2 })).toHaveText(["Ann", "Bo"]);
  await expect(user.summary).toContainText(/90.*91/);
});

test("nothing is said to be copied or downloaded when there is nothing", async ({ user, page }) => {
  await user.paste("Name,G1,G2,Series\nAnn,150,160,310");
  await user.tap("Convert");
  await expect(page.getByRole("button", { name: "Copy frames" })).toBeDisabled();
  await user.tap("Print, send");
  for (const button of ["Games (CSV)", "Mistakes (CSV)"]) {
    await user.tap(button);
    await expect(user.notice).toContainText("Nothing was downloaded");
    await user.tap("Close");
  }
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
  await expect(user.summary).toContainText("1 mistake to fix");
  await user.tap("Print, send");
  expect(await user.download("Corrected copy")).toEqual(sheet(178));
  await expect(user.page.getByText(/No figure was changed\. Not changed: 178 → 187 on line 2/)).toBeVisible();
  await user.tap("Reading");
  await user.page.getByLabel("Balls and scores").selectOption("right");
  expect(await user.download("Corrected copy")).toEqual(sheet(187));
  expect(String(await user.download("Games (CSV)"))).toMatch(/^\ufeffname,notation,.*\nRenée,X 7\//);
  expect(String(await user.download("Mistakes (CSV)"))).toContain("wrong-sum,,178,187");
  expect(String(await user.download("Statistics (CSV)"))).toContain("Renée,1,167");
  expect(JSON.parse(String(await user.download("Results (JSON)")))).toMatchObject([
    { total: 167, verdict: "wrong" },
  ]);
});

test("the browser's own print has every card, bowler and problem, and no control", async ({ user, page }) => {
  await user.paste(Array.from({ length: 600 }, (_, nth) => `Bowler ${nth}x: ${GAME} = 176\n`).join(""));
  for (const [tab, row] of [
    ["Keypad", ".card"],
    ["Stats", ".season figure"],
  ] as const) {
    await page.emulateMedia({ media: "screen" });
    await user.tap(tab);
    await page.locator(".results").locator(row).first().waitFor();
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    await page.emulateMedia({ media: "print" });
    await expect(page.locator(`${row}:visible`)).toHaveCount(600);
    await expect(page.locator("p:visible", { hasText: /167.*176/ })).toHaveCount(600);
    await expect(page.locator("button:visible, .cm-editor:visible")).toHaveCount(0);
    await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  }
});

test("the page names the licences of what it holds", async ({ user: { page } }) => {
  await page.getByText("Licences").click();
  await expect(page.locator("footer pre")).toContainText(
    /preact \d[^]*calamine \d[^]*Permission is hereby granted/,
  );
});
