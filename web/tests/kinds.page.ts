import { GAME, expect, test } from "./support";

test("a ball is entered on the pin deck, and its leave is drawn @firefox @phone", async ({ user, page }) => {
  await user.startLive("Ann");
  for (const key of ["Pins", "Pin 10", "Pin 7", "Left 7-10"]) await user.tap(key);
  await expect(page.getByText("Tap the pins left standing")).toBeVisible();
  await expect(page.getByRole("button", { name: "Pin 4" })).toBeDisabled();
  for (const key of ["Pin 7", "Left 7", "All down", "Miss", "All down"]) await user.tap(key);
  await user.hasText("DATE\n# keypad: game 1\nAnn: 8[7-10]1 X -/\n");
  await expect(page.getByRole("img", { name: "Left 7-10" })).toBeVisible();
  await user.tap("Cards");
  await expect(page.getByRole("img", { name: "Left 7-10" })).toBeVisible();
});

test("no-tap is followed by the keypad, and outlasts a reload", async ({ user, page }) => {
  await user.startLive("Ann");
  await page.getByLabel("Scoring").selectOption("9-pin no-tap");
  await page.getByLabel("Scoring").blur();
  await page.keyboard.type("909");
  await user.hasText("DATE\n# no-tap: 9\n# keypad: game 1\nAnn: X -9\n");
  await user.reload();
  await user.tap("Cards");
  await expect(page.locator(".card header")).toContainText("9-pin no-tap");
});

test("a Baker team's bowlers take a frame each", async ({ user, page }) => {
  await user.startLive();
  await page.getByLabel("Baker team").check();
  await page.getByLabel("Team’s name").fill("Owls");
  await page.getByLabel("Bowlers in order").fill("Ann, Bo");
  await user.tap("Add team");
  await expect(user.keypad).toHaveText("Ann · frame 1 · ball 1");
  await page.keyboard.type("x7");
  await expect(user.keypad).toHaveText("Bo · frame 2 · ball 2");
  await user.hasText("DATE\n# keypad: game 1\nOwls: X 7 # baker: Ann, Bo\n");
});

test("the statistics show misses as triangles, and each bowler's frames", async ({ user, page }) => {
  await user.paste(`Owls: ${GAME.replace("9-", "9[10]-")} # baker: Ann, Bo`);
  await user.tap("Stats");
  await expect(page.locator(".misses").getByRole("img", { name: "Left 10" })).toBeVisible();
  await page.getByRole("combobox", { name: "Show" }).selectOption("frames");
  await expect(page.locator(".season [scope=row]")).toHaveText(["Ann", "Bo"]);
});

test("no-tap can be chosen for a pasted sheet", async ({ user, page }) => {
  await user.paste("Ann: X 9 9 8/ X 9 72 X 9 X9X");
  await page.getByLabel("Scoring").selectOption("9-pin no-tap");
  await expect(page.locator(".card .score")).toHaveText("243");
});
