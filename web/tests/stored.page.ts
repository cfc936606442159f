// `stored/format1.json` was written by the page of commit e62feee, and `format2.json` by that of 6f15fbe.
// They must open for good, so they are never changed.

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { PAGE, type User, expect, test } from "./support";

interface Written {
  localStorage: Record<string, string>;
  link: string;
  sent: object;
  backup: { files: Record<string, string> };
}

function written(name: string): Written {
  return JSON.parse(readFileSync(new URL(`stored/${name}.json`, import.meta.url), "utf8")) as Written;
}

const [FIRST, SECOND] = [written("format1"), written("format2")];

/** Runs in the page. Stores the texts and the files as the old page did. */
async function storeAsBefore({ localStorage: texts, backup }: Written): Promise<void> {
  const opening = indexedDB.open("tenpin");
  opening.onupgradeneeded = (): void => void opening.result.createObjectStore("files");
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const writing = opening.result.transaction("files", "readwrite");
  for (const [id, base64] of Object.entries(backup.files))
    writing.objectStore("files").put(
      Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
      id,
    );
  await new Promise((resolve) => (writing.oncomplete = resolve));
  Object.assign(localStorage, texts);
}

async function choose(user: User, name: RegExp): Promise<void> {
  await user.listSheets();
  await user.tap(name);
}

async function expectAllOfFormat2(user: User, page: Page): Promise<void> {
  await user.listSheets();
  await expect(page.locator(".sheets h2")).toHaveText(["Season of week1.csv", "My games", "Not in a league"]);
  await expect(user.sheets).toHaveText(["week1.csv", "week2.csv", "Cup", "Name,Driver,Game", "club.xlsx"]);
  await choose(user, /^Cup/);
  await expect(user.keypad).toHaveText("Jo · frame 2 · ball 2");
  await expect(page.locator(".score")).toHaveText(["30", "17"]);
  await choose(user, /^week2/);
  await user.tap("Stats");
  await expect(user.figuresOf("Bob")).toHaveText(["6", "1020", "170", "190", "540", "45"]);
  await choose(user, /^week1/);
  await user.tap("Print, send");
  expect((await user.download("Corrected copy")).toString("latin1")).toContain("Renée,120,130,140\r\n");
  await choose(user, /^Name,Driver/);
  await expect(user.figuresOf("Kit")).toContainText(["1", "167", "26"]);
  await choose(user, /^club/);
  await expect(user.summary).toContainText("Dues");
}

test("what format 2 stored opens whole, and its backup adds nothing to it @firefox", async ({
  user,
  page,
}) => {
  await page.evaluate(storeAsBefore, SECOND);
  await page.evaluate(() => sessionStorage.clear());
  await user.reload();
  await expectAllOfFormat2(user, page);
  await user.open("backup.json", JSON.stringify(SECOND.backup));
  await expect(user.notice).toHaveText("No sheet was missing.✕");
});

test("a backup of format 2 opens whole", async ({ user, page }) => {
  await user.open("backup.json", JSON.stringify(SECOND.backup));
  await expect(user.notice).toContainText("Added 5 sheets");
  await expectAllOfFormat2(user, page);
});

test("a link and a file to send of format 2 open with their choices", async ({ user, page }) => {
  await page.goto(PAGE + SECOND.link);
  await expect(page.locator(".card h2")).toHaveText("Kit");
  await user.tap("Stats");
  await expect(user.figuresOf("Kit")).toContainText(["1", "167", "26"]);
  await user.tap("New");
  await expect(page.locator(".season")).toHaveCount(0);
  await user.open("sent.json", JSON.stringify(SECOND.sent));
  await expect(user.figuresOf("Kit")).toContainText(["1", "167", "26"]);
});

test("the work and the link of format 1 open @firefox", async ({ user, page }) => {
  await page.evaluate((texts) => void Object.assign(localStorage, texts), FIRST.localStorage);
  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await expect(page.locator(".totals td").nth(2)).toHaveText("56");
  await user.paste("Ann: X");
  await page.goto(PAGE + FIRST.link);
  await user.hasText("Kit: X 7/ 9-");
  await expect(page.locator(".totals td").nth(2)).toHaveText("56");
});
