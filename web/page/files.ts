// What comes into the page and goes out of it: files, the clipboard and the printer.

import { batch } from "@preact/signals";
import type { Options } from "../package/records";
import { replaceAll } from "./editor";
import { ask, askForBytes } from "./library";
import type { Format } from "./protocol";
import {
  CARDS_A_PAGE,
  complain,
  file,
  lastFile,
  notice,
  options,
  report,
  setOptions,
  sheet,
  shown,
  tab,
} from "./state";
import { whatWasCorrected } from "./words";

const LARGEST_FILE = 32 * 2 ** 20;
const MOST_PRINTED = 500;

/** The options that decide what text a file gives. */
type Opening = Pick<Options, "encoding" | "hidden">;

/** Starts on another sheet. What was said of the last one's columns does not hold for it. */
export function replaceSheet(text: string, { encoding, hidden }: Opening = {}): void {
  batch(() => {
    replaceAll(text);
    setOptions({
      columns: undefined,
      layout: undefined,
      name: undefined,
      recompute: undefined,
      isOwnRecap: undefined,
      encoding,
      hidden,
    });
    shown.value = { start: 0, count: CARDS_A_PAGE, onlyFaults: false };
  });
}

export async function openBytes(name: string, bytes: Uint8Array, opening: Opening = {}): Promise<void> {
  try {
    const opened = await ask("open", {}, { text: "", options: opening, file: bytes });
    batch(() => {
      lastFile.value = { name, bytes, ...opened };
      replaceSheet(opened.text, opening);
    });
    notice.value = { words: `Opened ${name}. Changes here never touch the file.`, canUndo: true };
  } catch (error) {
    complain(`${name} was not opened.`, error);
  }
}

async function bytesOf(chosen: File): Promise<Uint8Array> {
  if (chosen.size > LARGEST_FILE) throw new Error("It is over 32 MB, which is more than this page takes.");
  return new Uint8Array(await chosen.arrayBuffer());
}

export async function openFile(chosen: File | undefined): Promise<void> {
  if (!chosen) return;
  try {
    await openBytes(chosen.name, await bytesOf(chosen));
  } catch (error) {
    complain(`${chosen.name} was not opened.`, error);
  }
}

/** Puts a recap beneath the cards, and compares each of its scores with one of them. */
export async function addRecap(chosen: File | undefined): Promise<void> {
  if (!chosen) return;
  try {
    const recap = await ask("open", {}, { text: "", options: {}, file: await bytesOf(chosen) });
    batch(() => {
      replaceAll(`${sheet.value.text.trimEnd()}\n\n${recap.text}`);
      setOptions({ isOwnRecap: true });
      tab.value = "cards";
    });
    notice.value = { words: `Added ${chosen.name} beneath the cards.`, canUndo: true };
  } catch (error) {
    complain(`${chosen.name} was not added.`, error);
  }
}

export function openDroppedFiles(): void {
  const ifFiles =
    (then: (files: FileList) => void) =>
    (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      then(event.dataTransfer.files);
    };
  addEventListener(
    "dragover",
    ifFiles(() => undefined),
  );
  addEventListener(
    "drop",
    ifFiles((files) => void openFile(files[0])),
  );
}

const ENDINGS: Record<Format, string> = {
  games: "games.csv",
  findings: "mistakes.csv",
  bowlers: "statistics.csv",
  json: "checked.json",
  corrected: "corrected.txt",
};

export async function download(format: Format): Promise<void> {
  // A corrected copy of a text file is made from its own bytes, and keeps its ending.
  const own = format === "corrected" && file.value?.isWorkbook === false ? file.value : null;
  const about = format === "corrected" ? { ...sheet.value, file: own?.bytes } : sheet.value;
  const [, stem = "scoresheet", ending = ".txt"] = /^(.+?)(\.\w+)?$/.exec(file.value?.name ?? "") ?? [];
  try {
    const bytes = await askForBytes({ ask: "export", format }, about);
    const href = URL.createObjectURL(new Blob([bytes]));
    const name = own ? `${stem}-corrected${ending}` : `${stem}-${ENDINGS[format]}`;
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    const changes = format === "corrected" && report.value ? ` ${whatWasCorrected(report.value.answer)}` : "";
    notice.value = { words: `Downloaded ${name}.${changes}` };
  } catch (error) {
    complain("Nothing was downloaded.", error);
  }
}

export async function copy(words: string | Promise<string>, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(await words);
    notice.value = { words: `${what} copied.` };
  } catch {
    notice.value = { words: "This browser would not let the page copy.", isFault: true };
  }
}

/** Prints the statistics if they are showing, and else the cards, from this page of them on. */
export async function print(): Promise<void> {
  const before = shown.value;
  if (tab.value !== "statistics") {
    batch(() => {
      tab.value = "cards";
      shown.value = {
        ...before,
        start: (report.value?.answer.count ?? 0) > MOST_PRINTED ? before.start : 0,
        count: MOST_PRINTED,
      };
    });
  }
  // Requests are answered in turn, so the cards have come once this has.
  await ask("convert", {}, { text: "", options: options.value });
  await new Promise(requestAnimationFrame);
  addEventListener("afterprint", () => (shown.value = before), { once: true });
  window.print();
}
