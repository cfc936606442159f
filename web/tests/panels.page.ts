import { AxeBuilder } from "@axe-core/playwright";
import { GAME, RUNNING, expect, test } from "./support";

test("a paper card is copied by keypad and keyboard, and a box is changed later @phone", async ({
  user,
  page,
}) => {
  await user.tap("Keypad");
  await page.getByLabel("Bowler’s name").fill("Ann");
  await user.tap("Add bowler");
  for (const key of ["Strike", "7", "8, does not fit"]) await user.tap(key);
  await expect(page.locator(".frame.wrong")).toContainText("78");
  await page.keyboard.type(`9-X-88/-6XXX81${RUNNING.replaceAll(" ", "")}`);
  await user.hasText(`DATE\n# keypad: cards\nAnn: ${GAME.replace("7/", "78")}\nScore ${RUNNING}\n`);
  await user.tap("Ann, frame 2: 7, 8");
  await page.keyboard.press("ArrowRight");
  await user.tap("Spare");
  await user.hasText(`DATE\n# keypad: cards\nAnn: ${GAME}\nScore ${RUNNING}\n`);
  await expect(page.locator(".score")).toHaveText("167");
});

test("a live game passes the turn", async ({ user, page }) => {
  await user.paste("Ann:\nBo:");
  await user.tap("Keypad");
  await page.getByLabel("Live game").check();
  await page.keyboard.type("x8s/f9");
  await user.hasText("Ann: X F9\nBo: (8)/");
  await expect(page.getByRole("group", { name: "Keypad" })).toContainText("Bo · frame 2 · ball 1");
});

test("the keypad shows a solved smudge, its repair, and the totals before a fault", async ({
  user,
  page,
}) => {
  await user.paste(`Ann: ${GAME.replace("9-", "?-")}\n${RUNNING}\nBo: X 7/ 9- 78`);
  await user.tap("Keypad");
  await expect(page.locator(".score")).toHaveText(["167", "48"]);
  await user.tap("Change frame 3 to 9-");
  await expect(user.box).toContainText(GAME);
});

test("a column's role and the encoding can be set", async ({ user, page }) => {
  await user.open("team.csv", Buffer.from(`Name,Driver,Game\nOwls,\xa3ukasz,${GAME}`, "latin1"));
  await user.tap("Reading");
  await page.getByLabel("Language").selectOption("Central European");
  await expect(user.box).toContainText("Łukasz");
  await page.getByRole("combobox", { name: "Driver" }).selectOption("name");
  await page.getByRole("combobox", { name: /^Name/ }).selectOption("team");
  await user.tap("Cards");
  await expect(page.getByRole("heading", { level: 2 })).toHaveText("Łukasz");
});

test("games convert both ways, under either scoring", async ({ user, page }) => {
  await user.paste("10 5 5 9 0\nX 7/");
  await page.getByLabel("Scoring").selectOption("World Bowling");
  await page.getByText("Explain the sums").first().click();
  await expect(page.locator("details[open]")).toContainText("= 30");
  await user.tap("Convert");
  await user.tap("Copy frames");
  await expect.poll(() => user.clipboard()).toBe("X 5/ 9-\nX 7/");
  await user.tap("Copy pins");
  await expect.poll(() => user.clipboard()).toBe("10 5 5 9 0\n10 7 3");
});

test("statistics have charts and a handicap, and join names only when asked", async ({ user, page }) => {
  await user.paste(`Ann Lee: ${GAME}\nLee, Ann: ${GAME}`);
  await user.tap("Stats");
  await expect(page.locator("figure svg")).toHaveCount(2);
  await user.tap("They are one bowler");
  await user.tap("Set a handicap rule");
  await page.getByLabel("Handicap basis").fill("220");
  await page.getByLabel("Handicap percentage").fill("900");
  await expect(page.getByText("it must be a number from 1 to 100")).toBeVisible();
  await page.getByLabel("Handicap percentage").fill("90");
  await user.tap("Stats");
  await expect(page.locator(".season tr").nth(1).locator("td")).toContainText([
    "2",
    "334",
    "167",
    "167",
    "47",
  ]);
});

test("several files are one season, with its groups, its list and its names", async ({ user, page }) => {
  const weeks = ["3/10/2026,Bob,150,160,b140", "3/11/2026,Robert,170,180,190"].map((row, nth) => ({
    name: `week${nth + 1}.csv`,
    mimeType: "text/csv",
    buffer: Buffer.from(`Date,Name,G1,G2,G3\n${row}\n`),
  }));
  await page.getByLabel("Open files").setInputFiles(weeks);
  await page.getByLabel("Count the games of").selectOption("Robert");
  await page.getByLabel("as those of").selectOption("Bob");
  await user.tap("Join");
  await page.getByRole("combobox", { name: "Show" }).selectOption("date");
  await expect(page.locator(".results")).toContainText("whether the day or the month comes first");
  await user.tap("League");
  await page.getByLabel("3/10 means").selectOption("mdy");
  await user.tap("Stats");
  await expect(page.locator(".season tr").nth(2).locator("td")).toHaveText([
    "2026-03-11",
    "3",
    "540",
    "180",
    "190",
    "170",
  ]);
  await user.reload();
  await user.tap("Stats");
  await page.getByRole("combobox", { name: "Show" }).selectOption("Every game");
  await expect(page.locator(".season tr")).toHaveCount(7);
  expect(String(await user.download("Download as CSV"))).toContain(
    "week1.csv,,2,Bob,,3,3/10/2026,2026-03-10,140,,,standard,blind",
  );
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`every view is accessible, fits and can be tapped, in ${colorScheme} @phone`, async ({
    user,
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await user.paste(
      `Name,Hdcp,G1,G2,G3,Series\nAnn,9,150,160,170,408\n\nBartholomew-Fitzgerald: ${GAME} = 176\nCy: X 55 78`,
    );
    await user.tap("Print, send");
    await user.tap(/^Sheets/);
    for (const [tab, sign] of [
      ["Cards", ".frames"],
      ["Keypad", ".keys"],
      ["Stats", ".season"],
      ["League", ".league"],
      ["Convert", ".output"],
      ["Reading", ".cells"],
    ] as const) {
      await user.tap(tab);
      await page.locator(sign).first().waitFor();
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      expect(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ""}`),
        tab,
      ).toEqual([]);
      expect(
        await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
        tab,
      ).toBeLessThanOrEqual(0);
      const small = await page
        .locator("button, select, summary, .switch, .field input")
        .evaluateAll((all) =>
          all
            .filter(
              (own) => Math.min(own.getBoundingClientRect().width, own.getBoundingClientRect().height) < 44,
            )
            .map((own) => own.outerHTML),
        );
      expect(small, tab).toEqual([]);
    }
  });
}
