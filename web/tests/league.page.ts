import { readFileSync } from "node:fs";
import { GAME, expect, test } from "./support";

const recap = (date: string, ...rows: string[]): string =>
  ["Date,Name,G1,G2,Series", ...rows.map((row) => `${date},${row}`)].join("\n");

/** It scores 140 in the traditional way, and 144 in World Bowling. */
const SPARES = "5/ 5/ 5/ 5/ 5/ 5/ 5/ 5/ 5/ 18";

const WEEKS = {
  "week1.csv": recap("2026-03-17", "Ann,150,160,310", "Bob,120,130,250"),
  "week2.csv": recap("2026-03-24", "Ann,170,180,305", "Robert,140,150,290"),
};

test("a league outlasts its first file, and takes in the next week's @firefox", async ({ user, page }) => {
  await user.openAll(WEEKS);
  await expect(user.notice).toContainText("Added 2 files");
  await user.tap("League");
  await page.getByLabel("Name of the league").fill("Tuesday");
  await page.getByLabel("Handicap basis").fill("200");
  await page.getByLabel("Handicap percentage").fill("100");
  await page.getByLabel("Games on the entering average").fill("9");
  await user.tap("Stats");
  await page.getByLabel("Count the games of").selectOption("Robert");
  await page.getByLabel("as those of").selectOption("Bob");
  await user.tap("Join");
  await user.tap("League");
  await user.tap("List everyone in the sheets");
  await user.tap("Bob also Robert");
  await page.getByRole("spinbutton", { name: "Entering average" }).fill("110");
  await user.tap("Save");
  await expect(page.locator(".roster")).toContainText("entering average 110");
  await user.listSheets();
  await user.tap("Delete week1.csv");

  await page.reload();
  await user.open("week3.csv", recap("2026-03-31", "Robert,160,170,330"));
  await expect(user.notice).toContainText("Added week3.csv to Tuesday");
  await user.tap("Stats");
  await expect(user.figuresOf("Bob")).toContainText(["4", "620", "155", "90"]);
  await expect(user.summary).toContainText(/^✕1 mistake to fix 2 sheets/);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(page.locator(".paper")).toContainText(/Tuesday[^]*entering 110[^]*week2\.csv[^]*305/);
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  await user.tap(/^week2\.csv.*1 mistake to fix/);
  await expect(page.locator(".mistake")).toContainText("305");
});

test("a league's settings are saved as tenpin.toml, and opened again", async ({ user, page }) => {
  const toml =
    'title = "Owls"\n[handicap]\nbasis = 210\npercent = 90\n[[bowler]]\nname = "Ann"\nentering-average = 141\n';
  await user.open("tenpin.toml", toml.replace("percent", "precent"));
  await expect(user.notice).toContainText(/line 4.*percent/);
  await user.openAll({ ...WEEKS, "tenpin.toml": toml });
  await expect(user.notice).toContainText("Added 2 files to Owls");
  await expect(user.summary).toContainText("Robert");
  await user.tap("League");
  await page.getByLabel("Handicap basis").fill("220");
  expect(String(await user.download("Save settings file"))).toMatch(
    /title = "Owls"[^]*basis = 220[^]*entering-average = 141/,
  );
});

test("a league's way of scoring covers every file, but no game of the keypad @firefox", async ({
  user,
  page,
}) => {
  await user.openAll({ "1.txt": `Ann: ${SPARES}`, "2.txt": `Bo: ${SPARES}` });
  await expect(user.notice).toContainText("Added 2 files");
  await user.tap("New");
  await expect(page.locator(".cm-placeholder")).toBeVisible();
  await user.startLive("Cy");
  await page.keyboard.type(SPARES.replaceAll(" ", ""));
  await expect(user.keypad).toHaveText("Game 1 is over");
  await user.open("3.txt", `Di: ${SPARES}`);
  await user.hasText(`Di: ${SPARES}\n`);
  await user.tap("Stats");
  await page.getByLabel("Scoring").selectOption("World Bowling");
  await page.getByRole("combobox", { name: "Show" }).selectOption("listed");
  await expect(user.notice).toContainText("World Bowling applies to My league");
  await expect(page.locator(".season tbody tr")).toContainText(["144", "144", "140", "144"]);
});

test("a user's own nights count together, and a recap is compared with its cards unasked @firefox", async ({
  user,
  page,
}) => {
  await user.paste(`2026-03-17\nAnn: ${GAME} = 167`);
  await user.open("recap.csv", "Date,Name,G1\n2026-03-17,Ann,176\n2026-03-17,Bo,150\n");
  await expect(user.summary).toContainText(/1 compared with the recap.*167.*176/);
  await user.tap(/^Correct 176 → 167/);
  await expect(user.summary).toContainText("No mistakes found 2 sheets");
  await user.tap("Stats");
  await expect(user.figuresOf("Ann")).toContainText(["1", "167"]);
  await page.getByLabel("Include the 1 other sheet").uncheck();
  await expect(page.locator(".season")).not.toContainText("Strikes");
});

test("a table that was not read is described, and next week's is read the same way @firefox @phone", async ({
  user,
  page,
}) => {
  await user.open("runde3.csv", "Pl.;Navn;Første;Andre\n1;Ann;150;161\n2;Bo;130;128\n;Snitt;140;144\n");
  await user.tap("Say what each column holds");
  await expect(page.getByText("Left out, but could be scores: Første, Andre")).toBeVisible();
  for (const [header, role] of Object.entries({ Navn: "name", Første: "score", Andre: "score" }))
    await page.getByRole("combobox", { name: header }).selectOption(role);
  await expect(page.locator(".cells tbody th").first()).toHaveText("Ann: 150, 161");
  await page.getByLabel("Read the row of Snitt").uncheck();
  await expect(page.locator(".cells tbody th")).toHaveText(["Ann: 150, 161", "Bo: 130, 128", "Left out"]);
  await expect(user.summary).not.toContainText("to fix");
  await user.open("runde4.csv", "Pl.;Navn;Første;Andre\n1;Bo;170;171\n;Snitt;170;171\n");
  await expect(page.locator(".cells tbody th")).toHaveText(["Bo: 170, 171", "Left out"]);
});

test("a table with no header is described, in a file or in a paste", async ({ user, page }) => {
  const describe = async (): Promise<void> => {
    for (const [nth, role] of ["team", "name", "ignore", "score"].entries())
      await page.getByRole("combobox", { name: `Column ${nth + 1}` }).selectOption(role);
  };
  const results = page.locator(".cells tbody th");
  await user.paste("Owls,Ann,7,150\nOwls,Bo,8,130\n");
  await user.tap("Reading");
  await describe();
  await expect(results).toHaveText(["Ann: 150", "Bo: 130"]);
  await user.open("log1.csv", "Owls,Cy,7,151\nOwls,Di,8,131\n");
  await user.tap("Read it like the last one");
  await expect(page.getByText("Remembered for files named log*.csv")).toBeVisible();
  await user.open("log22.csv", "Owls,Ed,9,152\n");
  await expect(results).toHaveText(["Ed: 152"]);
});

test("a pasted table keeps its merged cells @firefox", async ({ user, page }) => {
  const html = `<meta charset="utf-8"><table><tr><th>Team<th>Name<th>G1<th>G2
    <tr><td rowspan="2">Owls<td>Zoë<td>150<td>160<tr><td>Bo<td>120<td>130</table>`;
  await user.paste("Team\tName\tG1\tG2\nOwls\tZoë\t150\t160\nBo\t120\t130", html);
  await user.tap("Reading");
  await expect(page.locator(".cells tbody th")).toHaveText(["Zoë: 150, 160", "Bo: 120, 130"]);
});

test("correcting a workbook changes nothing else, and a worksheet can be left out @firefox", async ({
  user,
  page,
}) => {
  await user.open("summary.xlsx", readFileSync(new URL("summary.xlsx", import.meta.url)));
  await user.tap(/^Correct 408 → 480/);
  await expect(user.box).toContainText("480");
  await expect(user.summary).not.toContainText("to fix");
  await user.tap("Stats");
  await expect(user.figuresOf("Ann")).toContainText(["3", "480"]);
  await expect(page.getByText("Not counted: 6 repeated games")).toBeVisible();
  await user.tap("Reading");
  await page.getByRole("checkbox", { name: "Summary" }).uncheck();
  await user.tap("Stats");
  await expect(user.figuresOf("Ann")).toContainText(["3", "480"]);
  await expect(page.getByText("Not counted")).toHaveCount(0);
});
