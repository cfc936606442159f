import { type User, expect, test } from "./support";

const PERFECT = "X X X X X X X X X XXX";

test("a reload, undo and a new sheet each leave the right bowler up @firefox", async ({ user, page }) => {
  await user.startLive("Total", "Pins");
  await page.keyboard.type("xs7");
  await user.hasText("DATE\n# keypad: game 1\nTotal: X\nPins: (7) __\n");
  await page.reload();
  await expect(user.keypad).toHaveText("Pins · frame 1 · ball 2");
  await page.keyboard.type("3");
  await expect(user.keypad).toHaveText("Total · frame 2 · ball 1");
  await user.tap("Undo");
  await expect(user.keypad).toHaveText("Pins · frame 1 · ball 2");
  await user.tap("New");
  await expect(page.locator(".card")).toHaveCount(0);
  await user.add("Ann", "Bo");
  await page.keyboard.type("x");
  await user.hasText("DATE\n# keypad: game 1\nAnn: X\nBo:\n");
  await user.tap(/^Sheets/);
  await expect(user.sheets).toHaveText([/ Ann, Bo$/, / Total, Pins$/]);
});

test("a newcomer joins the others in game 2, whose scores fit on one line @firefox @phone", async ({
  user,
  page,
}) => {
  await user.startLive("Bartholomew-Fitzgerald", "Bo");
  await page.keyboard.type("x".repeat(25));
  await expect(user.keypad).toHaveText("Game 1 is over");
  await user.add("Cy");
  await page.keyboard.type("x".repeat(18));
  await expect(page.locator(".score")).toHaveText(["120", "120", "120"]);
  await expect(page.locator(".facts").first()).toContainText("series 300");
  for (const score of await page.locator(".score").all())
    expect((await score.boundingBox())?.height).toBeLessThan(30);
});

test("a double tap does not press the key that takes the first one's place @phone", async ({
  user,
  page,
}) => {
  await user.startLive("Ann", "Bo");
  await page.keyboard.type("x".repeat(24));
  await expect(user.keypad).toHaveText("Game 1 is over");
  const key = page.locator(".keys .wide").last();
  const tap = (): Promise<void> => key.dispatchEvent("click", { detail: 1, clientX: 9, clientY: 9 });
  const setClock = (time: number): Promise<unknown> =>
    page.evaluate((time) => void (Date.now = () => time), time);
  const now = Date.now();
  await setClock(now);
  await tap();
  await expect(key).toHaveText("Skip this bowler");
  await tap();
  await page.keyboard.type("x");
  await expect(user.keypad).toHaveText("Bo · frame 1 · ball 1");
  await setClock(now + 1000);
  await tap();
  await expect(user.box).toContainText("Ann: XBo: # away");
});

test("each game keeps its rules, and an earlier one can be corrected @firefox", async ({ user, page }) => {
  await user.startLive("Ann", "Bo");
  await page.keyboard.type("9-".repeat(20));
  await expect(user.keypad).toHaveText("Game 1 is over");
  await page.getByLabel("Scoring").selectOption("World Bowling");
  await user.tap("Next game");
  await page.keyboard.type("x");
  await expect(page.locator(".card header").first()).toContainText(/World Bowling.*series 90\s*30/);
  await page.getByLabel("Game to show").selectOption("0");
  await user.tap("Bo, frame 2: 9, Miss");
  await page.keyboard.type("8/");
  await expect(page.locator(".score")).toHaveText(["90", "100"]);
  await user.tap("Back to the last game");
  await expect(user.keypad).toHaveText("Bo · frame 1 · ball 1");
});

test("a second week is another series, under its own date @firefox", async ({ user, page }) => {
  await user.tap("Keypad");
  await page.getByLabel("Date").fill("2020-03-10");
  await user.startLive("Ann");
  await page.keyboard.type("x".repeat(12));
  await user.tap("Add a game to that night");
  await expect(user.keypad).toHaveText("Ann · frame 1 · ball 1");
  await page.evaluate(() => {
    for (const [key, value] of Object.entries<string>(localStorage))
      localStorage.setItem(key, value.replace(/"changed":\d+/, '"changed":1583870000000'));
  });
  await page.reload();
  await expect(page.getByText(/^These games are from/)).toBeVisible();
  await page.keyboard.type("9-".repeat(10));
  await user.hasText(
    `DATE\n# keypad: game 1\nAnn: ${PERFECT}\n\nDATE\n# keypad: game 1\nAnn: ${"9- ".repeat(10).trim()}\n`,
  );
  await expect(page.locator(".series td").first()).toHaveText("90");
  await user.tap("Stats");
  await page.getByRole("combobox", { name: "Show" }).selectOption("date");
  await expect(page.locator(".season table").first().locator("td:nth-child(2)")).toHaveText([
    "2020-03-10",
    /^\d{4}-\d\d-\d\d$/,
  ]);
});

test("the ninth bowler and the tenth get their turns", async ({ user, page }) => {
  await user.startLive(...Array<string>(10).fill(""));
  await page.keyboard.type("x".repeat(9));
  await expect(user.keypad).toHaveText("Player 10 · frame 1 · ball 1");
});

test("a bowler is skipped, comes back, is renamed and is removed @firefox", async ({ user, page }) => {
  await user.startLive("Ann", "Bo", "Cy");
  await page.keyboard.type("x");
  await user.tap("Skip this bowler");
  await page.keyboard.type("xx");
  await user.tap("Bo is back");
  await page.keyboard.type("x");
  await user.hasText("DATE\n# keypad: game 1\nAnn: X X\nBo: X\nCy: X\n");
  await user.reload();
  await user.tap("⌫ Erase");
  await user.hasText("DATE\n# keypad: game 1\nAnn: X X\nBo:\nCy: X\n");
  await user.tap("Change Cy");
  await page.getByLabel("New name").fill("Game 2");
  await user.tap("On all their cards");
  await expect(page.getByLabel("New name")).toHaveCount(0);
  await user.tap("Change Bo");
  await user.tap("Remove");
  await user.hasText("DATE\n# keypad: game 1\nAnn: X X\nGame 2: X\n");
});

const NAMES = ["Ann", "Total"];

/** A night as a list of keys, with rules of its own. `n` begins the next game. */
class Night {
  readonly games: number[][][][] = [NAMES.map(() => [])];

  constructor(keys: string[]) {
    for (const key of keys) {
      if (key === "n") this.games.push(NAMES.map(() => []));
      else this.up?.frames.splice(this.up.frame, 1, [...this.up.balls, Number(key)]);
    }
  }

  get up():
    { name: string; frames: number[][]; frame: number; balls: number[]; standing: number } | undefined {
    for (let frame = 0; frame < 10; frame++)
      for (const [place, frames] of this.games.at(-1)?.entries() ?? []) {
        const balls = frames[frame] ?? [];
        const [first = 0, second = 0] = balls;
        const most = frame < 9 ? (first === 10 ? 1 : 2) : first + second >= 10 ? 3 : 2;
        const isFresh = balls.length === 2 && (first < 10 || second === 10);
        const standing = isFresh ? 10 : 10 - ((balls.at(-1) ?? 0) % 10);
        if (balls.length < most) return { name: NAMES[place] ?? "", frames, frame, balls, standing };
      }
    return undefined;
  }

  get status(): string {
    const { up } = this;
    return up
      ? `${up.name} · frame ${up.frame + 1} · ball ${up.balls.length + 1}`
      : `Game ${this.games.length} is over`;
  }
}

test("no ball is lost in a night of keys, undo, reloads and two tabs @firefox", async ({ user, page }) => {
  test.setTimeout(400_000);
  let seed = Number(process.env.TENPIN_SEED ?? 1);
  const below = (limit: number): number => (seed = (seed * 48271) % 0x7fffffff) % limit;
  await user.startLive(...NAMES);
  await user.hasText("DATE\n# keypad: game 1\nAnn:\nTotal:\n");
  let [own, other]: [User, User] = [user, await user.again()];
  let [keys, past]: [string[], string[][]] = [[], []];
  for (let night = new Night(keys); night.games.length < 3 || night.up; night = new Night(keys)) {
    await expect(own.keypad).toHaveText(night.status);
    const [choice, before] = [below(20), keys];
    if (choice === 0) {
      await own.reload();
      past = [];
    } else if (choice === 1) {
      [own, other] = [other, own];
      await own.page.bringToFront();
      await own.hasText(await other.text());
      past = [];
    } else if (choice < 4 && past.length > 0) {
      await own.tap("Undo");
      keys = past.pop() ?? [];
    } else {
      const pins = Math.min(below(13), night.up?.standing ?? 0);
      const isErased = choice === 4 && /\d/.test(keys.at(-1) ?? "");
      keys = isErased ? keys.slice(0, -1) : [...keys, night.up ? String(pins) : "n"];
      const isStrike =
        night.up?.balls.at(-1) !== 0 || (night.up.balls.length === 2 && night.up.balls[0] !== 10);
      if (isErased) await own.page.keyboard.press("Backspace");
      else if (night.up) await own.page.keyboard.press(pins < 10 ? String(pins) : isStrike ? "x" : "/");
      else await own.tap("Next game");
      past.push(before);
    }
  }
  await expect(own.keypad).toHaveText("Game 3 is over");
  await user.reload();
  await expect(user.keypad).toHaveText("Game 3 is over");
  await user.tap("Convert");
  const cards = new Night(keys).games.flat().map((frames) => frames.flat().join(" "));
  await expect(page.getByLabel("Pins")).toHaveValue(cards.join("\n"));
});
