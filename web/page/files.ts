// What comes into the page and goes out of it: files and the clipboard.

import { isBackup, restore } from "./backup";
import { saveAs } from "./bytes";
import { change, replaceAll } from "./editor";
import { ask, askForBytes } from "./library";
import type { Format } from "./protocol";
import { seasonInput } from "./season";
import { BLANK, type Sheet, afresh, titleOf } from "./sheet";
import { add, kept, open, undo } from "./shelf";
import {
  complain,
  fileBytes,
  input,
  isEmpty,
  notice,
  options,
  report,
  sheet,
  tab,
  text,
  unedited,
} from "./state";
import { newId, writeFile } from "./store";
import { whatWasCorrected } from "./words";

const LARGEST_FILE = 32 * 2 ** 20;

/** The options that decide what text a file gives. */
type Opening = Pick<Sheet["options"], "encoding" | "hidden">;

async function read(chosen: File): Promise<{ bytes: Uint8Array; text: string; isWorkbook: boolean }> {
  if (chosen.size > LARGEST_FILE) throw new Error("It is over 32 MB, which is more than this page takes.");
  const bytes = new Uint8Array(await chosen.arrayBuffer());
  const opened = await ask("open", {}, { text: "", options: {}, file: bytes });
  if (!opened.text.trim()) throw new Error("It is empty.");
  return { bytes, ...opened };
}

/** Returns whether it has become a new sheet. */
async function openFile(chosen: File, rest: Partial<Sheet>): Promise<boolean> {
  if (await isBackup(chosen)) return restore(chosen).then(() => false);
  const { bytes, text, isWorkbook } = await read(chosen);
  const file = { id: newId(), name: chosen.name, isWorkbook, isEdited: false };
  await writeFile(file.id, bytes);
  return add({ ...BLANK, ...rest, text, file }, bytes);
}

/** Each file becomes a sheet. Of several, the first counts the others in its statistics. */
export async function openFiles(all: File[]): Promise<void> {
  // Whatever was chosen on an empty page was meant for these files.
  const [last, options] = isEmpty.value ? [null, afresh(sheet.value).options] : [kept.value.id, {}];
  const [ids, faults]: [string[], string[]] = [[], []];
  for (const chosen of all) {
    try {
      if (await openFile(chosen, { options })) ids.push(kept.value.id);
    } catch (error) {
      faults.push(`${chosen.name} was not opened. ${error instanceof Error ? error.message : ""}`);
    }
  }
  const [first, ...others] = ids;
  if (first && others.length > 0) {
    await open(first);
    change([], { with: others });
    tab.value = "statistics";
    notice.value = { words: `Opened ${ids.length} files as new sheets. Stats counts them as one season.` };
  } else if (first) {
    const words = `Opened ${titleOf(sheet.value)} as a new sheet. Changes here never touch the file.`;
    notice.value = { words, action: last ? ["Undo", undo] : undefined };
  }
  if (faults.length > 0) complain(faults.join(" "));
}

/** Reads the sheet's file again in another way. */
export async function reopen(opening: Opening): Promise<void> {
  const before = sheet.value;
  try {
    const opened = await ask("open", {}, { text: "", options: opening, file: unedited.value });
    if (sheet.value === before)
      replaceAll(opened.text, { file: before.file, options: { ...before.options, ...opening } });
  } catch (error) {
    complain("The sheet was not changed.", error);
  }
}

/** Puts a recap beneath the cards, and compares each of its scores with one of them. */
export async function addRecap(chosen: File | undefined): Promise<void> {
  if (!chosen) return;
  try {
    const recap = await read(chosen);
    const [from, to] = [text.value.trimEnd().length, text.value.length];
    change([{ from, to, insert: `\n\n${recap.text}` }], { options: { ...options.value, isOwnRecap: true } });
    tab.value = "cards";
    notice.value = { words: `Added ${chosen.name} beneath the cards.`, action: ["Undo", undo] };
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
    ifFiles((files) => void openFiles([...files])),
  );
}

const DOWNLOADS: Record<Format, [ending: string, rows: string]> = {
  games: ["games.csv", "games with marks"],
  findings: ["mistakes.csv", "mistakes in its figures"],
  bowlers: ["statistics.csv", "games to count"],
  listed: ["all-games.csv", "games"],
  leaves: ["leaves.csv", "leaves"],
  frames: ["frames.csv", "games with marks"],
  json: ["checked.json", "games"],
  corrected: ["corrected.txt", "text"],
};

/** A text file as it is now: its own bytes or, once edited, the text with the file's line ends. */
function textFile(): Uint8Array {
  const lines = fileBytes.value?.includes(13) ? text.value.replaceAll("\n", "\r\n") : text.value;
  // Excel needs the mark to take a CSV file for UTF-8.
  return unedited.value ?? new TextEncoder().encode(/[^\0-\x7f]/.test(lines) ? `\ufeff${lines}` : lines);
}

export async function download(format: Format): Promise<void> {
  const [{ file }, [usual, rows]] = [sheet.value, DOWNLOADS[format]];
  const isOwnKind = format === "corrected" && file?.isWorkbook === false;
  const about =
    format === "corrected" ? { ...input.value, file: isOwnKind ? textFile() : undefined } : seasonInput.value;
  const [, stem = "scoresheet", ending = ".txt"] = /^(.+?)(\.\w+)?$/.exec(file?.name ?? "") ?? [];
  try {
    const bytes = await askForBytes({ ask: "export", format }, about);
    if (bytes.length === 0) throw new Error(`This sheet has no ${rows}.`);
    const name = isOwnKind ? `${stem}-corrected${ending}` : `${stem}-${usual}`;
    saveAs(name, bytes);
    const changes = format === "corrected" && report.value ? ` ${whatWasCorrected(report.value.answer)}` : "";
    notice.value = { words: `Downloaded ${name}.${changes}` };
  } catch (error) {
    complain("Nothing was downloaded.", error);
  }
}

/** Returns whether it was copied. Safari forgets the tap across an `await`, so words still to come go as a promise. */
export async function copy(words: string | Promise<string>, what: string): Promise<boolean> {
  try {
    if (typeof words === "string") await navigator.clipboard.writeText(words);
    else {
      const blob = words.then((own) => new Blob([own], { type: "text/plain" }));
      await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })])]);
    }
    notice.value = { words: `${what} copied.` };
    return true;
  } catch {
    complain("This browser would not let the page copy.");
    return false;
  }
}
