// Prints the page's times. It asserts only that the work was done, since times depend on the machine.

import { GAME, RUNNING, expect, test } from "./support";

const median = (times: number[]): string =>
  `${times.sort((a, b) => a - b)[times.length >> 1]?.toFixed(0) ?? ""} ms`;

/** Runs in the page: the time from now, or from the next `event`, until the summary has been drawn with `words`. */
function until([event, words]: string[]): Promise<number> {
  let start = 0;
  if (event) addEventListener(event, (own) => (start = own.timeStamp), { once: true, capture: true });
  return new Promise((resolve) => {
    const look = (): void => {
      if (document.querySelector(".summary")?.textContent.includes(words ?? ""))
        resolve(performance.now() - start);
      else requestAnimationFrame(look);
    };
    look();
  });
}

test("times", async ({ user, page }) => {
  const card = `Ann: ${GAME}\n${RUNNING}\n`;
  await user.paste(`${card.repeat(23)}Bo: ${GAME} = 16`);
  const [ready, keys]: [number[], number[]] = [[], []];
  for (let round = 0; round < 9; round++) {
    await page.reload({ waitUntil: "commit" });
    ready.push(await page.evaluate(until, ["", "24 cards"]));
  }
  await user.box.press("Control+End");
  for (let round = 0; round < 21; round++) {
    const answered = page.evaluate(until, ["keydown", round % 2 ? "to fix" : "No mistakes"]);
    await page.waitForTimeout(100);
    await page.keyboard.press(round % 2 ? "Backspace" : "7");
    keys.push(await answered);
  }
  const pauses = await page.evaluateHandle(() => {
    const all = [0];
    new PerformanceObserver((list) => all.push(...list.getEntries().map((task) => task.duration))).observe({
      type: "longtask",
    });
    return all;
  });
  await user.tap("New");
  await user.tap(/^Sheets/);
  await user.tap("New league");
  const checked = page.evaluate(until, ["change", "10,000 cards"]);
  await user.open("season.txt", Buffer.from((card.repeat(9) + card.replace("48", "84")).repeat(1000)));
  console.log(`ready, with a night's saved cards drawn: ${median(ready)}`);
  console.log(`a keystroke in a night of 24 cards, answered: ${median(keys)}`);
  console.log(`a season of 10,000 cards, opened and checked: ${median([await checked])}`);
  console.log(`the page's longest pause meanwhile: ${median([Math.max(...(await pauses.jsonValue()))])}`);
  await expect(user.summary).toContainText("1,000 mistakes to fix");
});

test("times in a league of 30 weeks", async ({ user, page }) => {
  const recap = (week: number, last: string): string => {
    const day = new Date(Date.UTC(2026, 0, 7 * week)).toISOString().slice(0, 10);
    const row = (nth: number): string =>
      `${day},Bowler ${nth}x,${100 + week},${100 + nth},150,${350 + week + nth}\n`;
    return `Date,Name,G1,G2,G3,Series\n${Array.from({ length: 31 }, (_, nth) => row(nth)).join("")}${day},Bo,100,100,100,${last}`;
  };
  await user.openAll(
    Object.fromEntries(Array.from({ length: 30 }, (_, nth) => [`week${nth}.csv`, recap(nth, "300")])),
  );
  await expect(user.summary).toContainText("30 sheets");
  await user.tap("Cards");
  const nights = {
    cards: `${`Ann: ${GAME}\n${RUNNING}\n`.repeat(23)}Bo: ${GAME} = 167`,
    recap: recap(31, "300"),
  };
  for (const [kind, text] of Object.entries(nights)) {
    await user.tap("New");
    await expect(page.locator(".cm-placeholder")).toBeVisible();
    await user.paste(text);
    await expect(user.summary).toContainText("No mistakes");
    const keys: number[] = [];
    for (let round = 0; round < 20; round++) {
      const answered = page.evaluate(until, ["keydown", round % 2 ? "No mistakes" : "to fix"]);
      await page.waitForTimeout(100);
      await page.keyboard.press(round % 2 ? (text.at(-1) ?? "") : "Backspace");
      keys.push(await answered);
    }
    console.log(`a keystroke in a night's ${kind}, answered: ${median(keys)}`);
  }
});
