import { readFileSync } from "node:fs";
import { type Locator, type Page, test as base, expect } from "@playwright/test";

export { expect };
export const PAGE = new URL("../../target/web/tenpin.html", import.meta.url).href;
export const GAME = "X 7/ 9- X -8 8/ -6 X X X81";
export const RUNNING = "20 39 48 66 74 84 90 120 148 167";

export function sample(name: string): Buffer {
  return readFileSync(new URL(`../../tests/sheets/${name}`, import.meta.url));
}

/** The page, as a person uses it. */
export class User {
  constructor(readonly page: Page) {}

  get box(): Locator {
    return this.page.getByRole("textbox", { name: "Scoresheet" });
  }

  get summary(): Locator {
    return this.page.getByRole("region", { name: "Summary" });
  }

  async tap(name: string | RegExp): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).first().click();
  }

  async paste(text: string): Promise<void> {
    await this.box.press("Control+a");
    await this.box.evaluate((box, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  async open(name: string, buffer = sample(name)): Promise<void> {
    await this.page
      .locator("input[type=file]")
      .first()
      .setInputFiles({ name, buffer, mimeType: "application/octet-stream" });
  }

  async hasText(text: string): Promise<void> {
    await expect
      .poll(async () => (await this.page.locator(".cm-line").allTextContents()).join("\n"))
      .toBe(text);
  }

  async download(button: string): Promise<Buffer> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.tap(button)]);
    return readFileSync(await file.path());
  }

  clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

/** Every test also fails on a request, a broken policy or an uncaught error. */
export const test = base.extend<{ user: User }>({
  user: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) => /^(blob|data):|tenpin\.html/.test(request.url()) || faults.push(request.url()),
    );
    await page.goto(PAGE);
    await use(new User(page));
    expect(faults).toEqual([]);
  },
});
