import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { type Server, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { deflateSync } from "node:zlib";
import { type Locator, type Page, test as base, expect } from "@playwright/test";

export { expect };
export const PAGE = new URL("../../target/web/tenpin.html", import.meta.url).href;
export const GAME = "X 7/ 9- X -8 8/ -6 X X X81";
export const RUNNING = "20 39 48 66 74 84 90 120 148 167";

export function sample(name: string): Buffer {
  return readFileSync(new URL(`../../tests/sheets/${name}`, import.meta.url));
}

export function linkTo(json: string | Buffer): string {
  return `${PAGE}#v1=${deflateSync(json).toString("base64url")}`;
}

function siteFile(name: string): Buffer {
  return readFileSync(new URL(`../../target/web/site/${name}`, import.meta.url));
}

/** The files that would differ in the site's next version, whose title begins with `next`. */
function nextVersion(): Record<"index.html" | "offline.js", string> {
  const hashOf = (text: string): string => createHash("sha256").update(text).digest("base64");
  const old = String(siteFile("index.html"));
  const version = /data-version="(.*?)"/.exec(old)?.[1] ?? "";
  const page = old.replace(version, "next").replace("<title>", "<title>next ");
  const worker = String(siteFile("offline.js")).replaceAll(version, "next");
  return { "index.html": page, "offline.js": worker.replace(hashOf(old), hashOf(page)) };
}

/** The site, in a folder of a host on loopback. */
export class Host {
  private readonly uploaded = new Map<string, string>();

  /** Replaces these files with those of the next version. */
  upload(...names: ("index.html" | "offline.js")[]): void {
    const next = nextVersion();
    for (const name of names) this.uploaded.set(name, next[name]);
  }

  private readonly server: Server = createServer((request, response) => {
    const name = /^\/club\/tenpin\/([\w.-]*)$/.exec(request.url ?? "")?.[1]?.replace(/^$/, "index.html");
    const type = { html: "text/html", js: "text/javascript", json: "application/json" }[
      name?.split(".")[1] ?? ""
    ];
    if (name === undefined) response.writeHead(404).end();
    else {
      const content = this.uploaded.get(name) ?? siteFile(name);
      response.writeHead(200, { "Content-Type": type ?? "image/png" }).end(content);
    }
  });

  async start(): Promise<string> {
    await new Promise<void>((resolve) => this.server.listen(0, "127.0.0.1", resolve));
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/club/tenpin/`;
  }

  stop(): void {
    this.server.close();
    this.server.closeAllConnections();
  }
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

  get keypad(): Locator {
    return this.page.getByRole("group", { name: "Keypad" }).getByRole("status");
  }

  get notice(): Locator {
    return this.page.locator(".notice");
  }

  /** The same page in another tab. */
  async again(): Promise<User> {
    const page = await this.page.context().newPage();
    await page.goto(this.page.url());
    return new User(page);
  }

  /** Reloads from the top, since a browser that scrolls back to where it was can move a button from under a tap. */
  async reload(): Promise<void> {
    await this.page.bringToFront();
    await this.page.evaluate(() => scrollTo(0, 0));
    await this.page.reload();
    await expect(this.page.locator(".results > :not(nav)").first()).toBeVisible();
  }

  async startLive(...names: string[]): Promise<void> {
    await this.tap("Keypad");
    await this.page.getByLabel("Live game").check();
    await this.add(...names);
  }

  async add(...names: string[]): Promise<void> {
    for (const name of names) {
      await this.page.getByLabel("Bowler’s name").fill(name);
      await this.tap("Add bowler");
    }
  }

  /** The pointer leaves first, so that two quick taps in one place are never taken for a double tap. */
  async tap(name: string | RegExp): Promise<void> {
    await this.page.mouse.move(0, 0);
    await this.page.getByRole("button", { name, exact: true }).first().click();
  }

  async paste(text: string, html = ""): Promise<void> {
    await this.box.press("Control+a");
    await this.box.evaluate(
      (box, [text, html]) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        clipboardData.setData("text/html", html);
        // Firefox would empty the data of a `ClipboardEvent` that a script has made.
        box.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
      },
      [text, html] as const,
    );
  }

  async open(name: string, content: Buffer | string = sample(name)): Promise<void> {
    await this.openAll({ [name]: content });
  }

  async openAll(files: Record<string, Buffer | string>): Promise<void> {
    const mimeType = "application/octet-stream";
    const all = Object.entries(files).map(([name, content]) => ({
      name,
      buffer: Buffer.from(content),
      mimeType,
    }));
    await this.page.getByLabel("Open files").setInputFiles(all);
  }

  /** The names of the sheets that count, under Sheets. */
  get sheets(): Locator {
    return this.page.locator(".sheets .current bdi");
  }

  /** The figures in a bowler's row of the statistics. */
  figuresOf(name: string): Locator {
    return this.page
      .locator(".season tr", { has: this.page.getByRole("rowheader", { name, exact: true }) })
      .locator("td");
  }

  async listSheets(): Promise<void> {
    if (!(await this.page.locator(".sheets").isVisible())) await this.tap(/^Sheets/);
  }

  /** Opens the list of deleted sheets and older copies. */
  async listRestorable(): Promise<Locator> {
    await this.listSheets();
    await this.page.getByText(/^Deleted sheets and older copies/).click();
    return this.page.locator(".restorable li");
  }

  /** The text, with `DATE` for each line that has only a date, since the keypad writes today's. */
  async text(): Promise<string> {
    const lines = await this.page.locator(".cm-line").allTextContents();
    return lines.join("\n").replace(/^\d{4}-\d\d-\d\d$/gm, "DATE");
  }

  async hasText(text: string): Promise<void> {
    await expect.poll(() => this.text()).toBe(text);
  }

  /** Playwright is not told of Firefox's downloads, so there the file is caught on its way out. */
  private async catchDownload(button: string): Promise<Buffer> {
    const caught = await this.page.evaluateHandle(() => ({
      blob: new Promise<Blob>((resolve) => {
        HTMLAnchorElement.prototype.click = (): void => undefined;
        URL.createObjectURL = (blob): string => {
          resolve(blob as Blob);
          return "";
        };
      }),
    }));
    await this.tap(button);
    return Buffer.from(
      await caught.evaluate(async ({ blob }) => [...new Uint8Array(await (await blob).arrayBuffer())]),
    );
  }

  async download(button: string): Promise<Buffer> {
    if (test.info().project.name === "firefox") return this.catchDownload(button);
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
      (request) =>
        /^(blob|data):|tenpin\.html|^http:\/\/127\.0\.0\.1:\d+\/club\/tenpin\//.test(request.url()) ||
        faults.push(request.url()),
    );
    await page.goto(PAGE);
    await use(new User(page));
    expect(faults).toEqual([]);
  },
});
