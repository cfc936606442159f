import { GAME, RUNNING, expect, sample, test } from "./support";

test("cards appear as a game is typed, and a fault is underlined where it is", async ({ user, page }) => {
  await user.box.pressSequentially("Zoë 🎳: X 7/ 9-");
  await expect(page.locator(".totals td").nth(2)).toHaveText("48");
  await user.box.pressSequentially(" 78");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("8");
  await expect(page.locator(".problem")).toContainText("7/");
});

test("one tap fixes a slip, and undo takes it back @firefox @phone", async ({ user }) => {
  const slipped = `Ann: ${GAME}\n20 39 48 66 74 84 90 130 158 177`;
  await user.paste(slipped);
  await expect(user.summary).toContainText("1 mistake to fix");
  await user.hasText(slipped);
  await user.tap(/^Correct 130 → 120/);
  await user.hasText(`Ann: ${GAME}\n${RUNNING}`);
  await expect(user.summary).toContainText("No mistakes found");
  await user.tap("Undo");
  await user.hasText(slipped);
  await user.tap(/^Correct 130 → 120/);
  await user.hasText(`Ann: ${GAME}\n${RUNNING}`);
  await user.page.keyboard.press("Control+z");
  await user.hasText(slipped);
});

test("a fix names only the frames that it changes", async ({ user }) => {
  await user.paste(`Ann: ${GAME.replace("7/", "73").replace("-6", "-5")}\n${RUNNING}`);
  await user.tap("Change frame 7 to -6");
  await user.hasText(`Ann: ${GAME.replace("7/", "73")}\n${RUNNING}`);
});

test("a smudge is filled by its repair", async ({ user }) => {
  await user.tap("A smudged card");
  await user.tap("Change frame 3 to 9-");
  await expect(user.box).toContainText("Kit: X 7/ 9- X -8 (8)/");
});

test("a recap's wrong score is marked, and the sums that carry a mistake are fixed with it", async ({
  user,
  page,
}) => {
  await user.tap("A league recap");
  await expect(page.locator(".mistake")).toHaveText("158 149");
  await user.paste("Name,G1,G2,Series\nAnn,150,160,301\nBo,100,110,210\nTotal,250,270,511");
  await user.tap(/^Correct 301/);
  await user.hasText("Name,G1,G2,Series\nAnn,150,160,310\nBo,100,110,210\nTotal,250,270,520");
});

test("a doubtful sum offers each rival", async ({ user }) => {
  await user.paste("Name,G1,G2,Series\nAnn,105,160,310");
  await user.tap("Correct 105 → 150 on line 2");
  await user.hasText("Name,G1,G2,Series\nAnn,150,160,310");
});

test("a recap is added beneath the cards and checked against them", async ({ user, page }) => {
  await user.paste(`Ann: ${GAME} = 167`);
  await user.tap("Reading");
  const buffer = Buffer.from("Name,Score\nAnn,176\n");
  await page.getByLabel("Add a recap").setInputFiles({ name: "recap.csv", mimeType: "text/csv", buffer });
  await expect(user.summary).toContainText(/1 compared with the recap.*167.*176/);
});

test("a workbook opens, with its fault in its own cell", async ({ user, page }) => {
  await user.open("league.ods");
  await expect(page.locator(".card").first()).toContainText("167");
  await expect(user.summary).toContainText(/![A-Z]\d/);
  await expect(page.locator(".cm-lintRange-error")).toHaveText(/^\S+$/);
});

test("a dropped file opens", async ({ user, page }) => {
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "night.txt"));
    return transfer;
  }, `Ann: ${GAME}`);
  await user.box.dispatchEvent("drop", { dataTransfer });
  await user.hasText(`Ann: ${GAME}\n`);
});

test("a damaged or huge file gets a message, and the text is still there", async ({ user, page }) => {
  await user.paste(`Ann: ${GAME}`);
  const files = [
    ["cut.ods", sample("league.ods").subarray(0, 900), "workbook.*damaged"],
    ["empty.txt", Buffer.from("\r\n"), "It is empty"],
    ["card.pdf", Buffer.from("%PDF-1.7"), "cannot read PDFs"],
    ["huge.txt", Buffer.alloc(33 << 20, "X "), "over 32 MB"],
    ["long.txt", Buffer.alloc(9 << 20, `${GAME}\n`), "8 MB of text"],
  ] as const;
  for (const [name, bytes, cause] of files) {
    await user.open(name, bytes);
    await expect(page.locator(".notice")).toContainText(new RegExp(`${name} was not opened.*${cause}`));
    await user.hasText(`Ann: ${GAME}`);
  }
});

test("a worker that fails is replaced", async ({ user, page }) => {
  await user.paste("Ann: X");
  await expect(user.summary).toBeVisible();
  await page.workers()[0]?.evaluate(() => {
    onmessage = () => postMessage({ hasCrashed: true });
  });
  await user.box.pressSequentially("1");
  await expect(page.locator(".notice")).toContainText("could not be read");
  await user.paste(`Ann: ${GAME}`);
  await expect(page.locator(".score")).toHaveText("167");
});

test("a season is drawn a page at a time, and the summary leads to its mistake", async ({ user, page }) => {
  await user.paste(`Ann: ${GAME} = 167\n`.repeat(9999) + `Bo: ${GAME} = 176`);
  await expect(user.summary).toContainText("10,000 cards");
  await expect(page.locator(".card")).toHaveCount(24);
  await user.tap(/^Bo, line 10000/);
  await expect(page.locator(".card:focus")).toContainText(/167.*176/);
});

test("a name is only ever text", async ({ user, page }) => {
  const name = "<img src=x onerror=alert(1)>";
  await user.paste(`Name,G1,G2,Series\n${name},150,160,301\n\nName,Game\n${name},${GAME}`);
  for (const tab of ["Stats", "Reading", "Keypad", "Cards"]) {
    await user.tap(tab);
    await expect(page.locator(".results")).toContainText(name);
    await expect(page.locator(".results img")).toHaveCount(0);
  }
});
