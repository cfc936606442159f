import { GAME, type User, expect, test } from "./support";

async function startAnother(user: User): Promise<void> {
  await user.tap("New");
  await expect(user.page.locator(".cm-placeholder")).toBeVisible();
}

test("a sheet that is undone, emptied, pasted over or deleted can be restored @firefox @phone", async ({
  user,
  page,
}) => {
  await user.paste(`Ann: ${GAME}`);
  await startAnother(user);
  await user.paste(`Undone: ${GAME}`);
  await user.tap("Undo");
  await user.tap("Undo");
  await user.hasText(`Ann: ${GAME}`);
  await user.paste(`Emptied: ${GAME}`);
  await expect(user.notice).toContainText("The old text no longer counts");
  await user.box.press("Control+a");
  await user.box.press("Delete");
  await user.open("deleted.txt", `Deleted: ${GAME}`);
  await user.hasText(`Deleted: ${GAME}\n`);
  await user.listSheets();
  await user.tap("Delete deleted.txt");
  await user.reload();
  for (const name of ["Undone", "Ann", "Emptied", "deleted.txt"]) {
    await user.listRestorable();
    await user.tap(`Restore ${name}`);
  }
  await user.tap("Stats");
  await expect(page.locator(".season table").first().getByRole("rowheader")).toHaveCount(4);
});

test("a backup brings back what is missing, and labels an older copy @firefox", async ({ user, page }) => {
  await user.openAll({ "1.txt": `Ann: ${GAME}`, "2.txt": "Bo: X" });
  await user.hasText("Bo: X\n");
  await user.listSheets();
  const buffer = await user.download("Back up everything");
  await user.box.press("Control+End");
  await page.keyboard.type("Cy: X");
  await user.tap("Delete 1.txt");
  await page
    .getByLabel("Restore a backup")
    .setInputFiles({ name: "b.json", mimeType: "application/json", buffer });
  await expect(user.notice).toContainText("Added 1 sheet. 1 sheet had an older version");
  await expect(user.summary).toContainText("2 sheets · 3 cards");
  await expect(await user.listRestorable()).toHaveText([/^2\.txtOlder copy/]);
  await user.tap("Restore 2.txt");
  await expect(user.summary).toContainText("2 sheets · 2 cards");
});

test("a deleted league comes back whole", async ({ user, page }) => {
  await user.openAll({ "1.txt": `Ann: ${GAME}`, "2.txt": "Bo: X" });
  await user.hasText("Bo: X\n");
  await user.tap("League");
  await page.getByLabel("Name of the league").fill("Owls");
  await user.tap("Delete this league");
  await expect(await user.listRestorable()).toHaveText([/^OwlsDeleted league/]);
  await expect(user.sheets).toHaveCount(0);
  await user.tap("Restore Owls");
  await expect(user.summary).toContainText("2 sheets");
  await expect(page.getByLabel("Name of the league")).toHaveValue("Owls");
});

test("another tab's edit keeps the caret, and its delete gets a warning @firefox", async ({ user, page }) => {
  await user.paste("Ann: X\nBo: X");
  const other = await user.again();
  await other.box.press("Control+Home");
  await other.page.keyboard.insertText("Cy: X\n");
  await page.bringToFront();
  await user.hasText("Cy: X\nAnn: X\nBo: X");
  await page.keyboard.insertText(" 7/");
  await other.hasText("Cy: X\nAnn: X\nBo: X 7/");
  await other.page.bringToFront();
  await other.listSheets();
  await other.tap("Delete Cy, Ann, Bo");
  await page.bringToFront();
  await expect(page.getByText("This sheet was deleted in another tab")).toBeVisible();
  await user.tap("Restore it");
  await expect(other.sheets).toHaveText(["Cy, Ann, Bo"]);
});

test("the page is drawn while IndexedDB does not answer", async ({ user, page }) => {
  await user.open("club.xlsx");
  await expect(user.summary).toContainText("Dues");
  await page.addInitScript(() => (IDBFactory.prototype.open = () => new EventTarget() as IDBOpenDBRequest));
  await page.reload();
  await expect(page.locator(".card h2")).toHaveText(["Ann", "Bo"]);
});

/** Runs in the page: the text of every sheet that is stored, whether it counts or can be restored. */
function storedTexts(): string {
  const sheets = Object.keys(localStorage).filter((key) => key.includes(".sheet."));
  return sheets
    .map((key) => (JSON.parse(localStorage.getItem(key) ?? "") as { sheet: { text: string } }).sheet.text)
    .join("\n");
}

test("random taps, undos, reloads and second tabs lose no finished game @firefox", async ({ user }) => {
  test.setTimeout(400_000);
  let seed = Number(process.env.TENPIN_SEED ?? 1);
  const below = (limit: number): number => (seed = (seed * 48271) % 0x7fffffff) % limit;
  let [here, there] = [user, await user.again()];
  await here.page.bringToFront();
  const games: string[] = [];
  const nextGame = (): string => {
    games.push(`Bowler ${games.length}x: ${GAME}`);
    return games.at(-1) ?? "";
  };
  // A button may be disabled or missing, and a tap on it then does nothing.
  const tapIfThere = (selector: string): Promise<void> =>
    here.page
      .locator(selector)
      .evaluateAll((all: HTMLElement[], nth) => all[nth % all.length]?.click(), below(9));
  const actions: (() => Promise<unknown>)[] = [
    () => here.paste(nextGame()),
    () => here.box.press("Control+End").then(() => here.page.keyboard.insertText(`\n${nextGame()}\n`)),
    () => here.box.press("Control+a").then(() => here.box.press("Delete")),
    () => tapIfThere("button:text-is('New')"),
    () => tapIfThere("button:text-is('Undo')"),
    () => tapIfThere("button:text-is('Undo')").then(() => tapIfThere("button:text-is('Undo')")),
    () => tapIfThere("button:text-is('Redo')"),
    () => here.listSheets().then(() => tapIfThere(".sheets .current button")),
    () => here.listSheets().then(() => tapIfThere(".restorable button:text-is('Restore')")),
    () => here.reload(),
    async () => {
      [here, there] = [there, here];
      await expect
        .poll(async () => (await here.page.evaluate(storedTexts)).split("\n").sort())
        .toEqual((await there.page.evaluate(storedTexts)).split("\n").sort());
      await here.page.bringToFront();
    },
  ];
  const lostGames = async (): Promise<string[]> => {
    const stored = await here.page.evaluate(storedTexts);
    return games.filter((game) => !stored.includes(game));
  };
  for (let step = 0; step < 70; step++) {
    await actions[below(actions.length)]?.();
    await expect.poll(lostGames, { message: `after step ${step}` }).toEqual([]);
  }
  expect(games.length).toBeGreaterThan(0);
});
