// What comes into the page: files, and tables on the clipboard.

import { isBackup, restoreBackup } from "./backup";
import { makeLeague } from "./bin";
import { change, editorElement, insertAtSelection, replaceAll } from "./editor";
import { flagsOf, isLeagueEmpty, otherSheets, rememberFile, unedited, unusedName } from "./jobs";
import { HOME, NO_LEAGUE, nameOf } from "./league";
import { library } from "./library";
import type { Opened } from "./protocol";
import { openSettings } from "./settings";
import { BLANK, type Sheet, afresh, titleOf } from "./sheet";
import { add, leagueId, leagueToJoin, undo } from "./shelf";
import { complain, inTurn, isEmpty, league, notice, options, sheet, tab, text } from "./state";
import { newId, writeFile } from "./store";

const LARGEST_FILE = 32 * 2 ** 20;

/** The options that decide what text a file gives. */
type Opening = Pick<Sheet["options"], "encoding" | "hidden">;

function textOf(file: Uint8Array | undefined, flags: Opening = {}, inLeague = league.value): Promise<Opened> {
  return library.ask("open", {}, { flags: flagsOf(inLeague), inputs: [{ name: "", text: "", file, flags }] });
}

async function read(chosen: File): Promise<Opened & { bytes: Uint8Array }> {
  if (chosen.size > LARGEST_FILE) throw new Error("It is over 32 MB, which is more than this page takes.");
  const bytes = new Uint8Array(await chosen.arrayBuffer());
  const opened = await textOf(bytes);
  if (!opened.text.trim()) throw new Error("It is empty.");
  return { bytes, ...opened };
}

async function readSheet(chosen: File, chosenOptions: Sheet["options"]): Promise<Sheet> {
  const { bytes, text, isWorkbook } = await read(chosen);
  const file = { id: newId(), name: chosen.name, isWorkbook, isEdited: false };
  rememberFile(file.id, bytes);
  await writeFile(file.id, bytes);
  return { ...BLANK, options: chosenOptions, text, file };
}

/** Several files that are opened together on a new page are taken for a league's. */
function leagueFor(sheets: Sheet[]): string {
  const isNewPage = leagueId.value === HOME && isLeagueEmpty.value && !league.value.settings.title;
  return sheets.length > 1 && isNewPage ? makeLeague(league.value) : leagueToJoin();
}

/** A file with the name of a sheet in the league is listed as messages name it: `recap (2).csv`. */
function withUnusedTitle(opened: Sheet): Sheet {
  const inLeague = [sheet.value, ...otherSheets.value.map((other) => other.sheet)];
  const title = unusedName(titleOf(opened), new Set(inLeague.map(titleOf)));
  return title === titleOf(opened) ? opened : { ...opened, title };
}

/** Each file becomes a sheet of the open league, unless it is a backup or a `tenpin.toml`. */
export async function openFiles(all: File[]): Promise<void> {
  // Whatever was chosen on an empty sheet was meant for these files.
  const chosenOptions = isEmpty.value ? afresh(sheet.value).options : {};
  const [sheets, faults]: [Sheet[], string[]] = [[], []];
  const isSettings = (file: File): number => Number(/\.toml$/i.test(file.name));
  const inOrder = all.toSorted(
    (a, b) => isSettings(b) - isSettings(a) || a.name.localeCompare(b.name, "en", { numeric: true }),
  );
  for (const chosen of inOrder) {
    try {
      if (isSettings(chosen)) await openSettings(chosen);
      else if (await isBackup(chosen)) await restoreBackup(chosen);
      else sheets.push(await readSheet(chosen, chosenOptions));
    } catch (error) {
      faults.push(`${chosen.name} was not opened. ${error instanceof Error ? error.message : ""}`);
    }
  }
  const inLeague = leagueFor(sheets);
  const titled = sheets.map(withUnusedTitle);
  if (titled[0] && titled.every((one) => add(one, inLeague))) {
    const what = sheets.length > 1 ? `${sheets.length} files` : titleOf(titled[0]);
    const isRenamed = titled.some((one) => one.title !== "");
    const advice = isRenamed
      ? " If it replaces an older file of that name, delete the old one under Sheets."
      : "";
    notice.value = { words: `Added ${what} to ${nameOf(inLeague, league.value)}.${advice}` };
    if (sheets.length > 1) tab.value = "statistics";
  }
  if (faults.length > 0) complain(faults.join(" "));
}

/** Reads the sheet's file again in another way. */
export async function reopen(opening: Opening): Promise<void> {
  const before = sheet.value;
  try {
    const opened = await textOf(unedited.value, opening);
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

/** A browser's plain copy of a table drops its merged cells, so that its rows do not line up. Its HTML keeps them. */
function pasteTable(event: ClipboardEvent): void {
  const html = event.clipboardData?.getData("text/html") ?? "";
  const plain = event.clipboardData?.getData("text/plain") ?? "";
  // One row may be a single cell, which belongs in the line where the caret is.
  if ((html.match(/<tr[\s>]/gi) ?? []).length < 2) return;
  event.preventDefault();
  event.stopPropagation();
  inTurn(async () => {
    const opened = await textOf(
      new TextEncoder().encode(`<html>${html}`),
      { encoding: "utf-8" },
      NO_LEAGUE,
    ).catch(() => null);
    // The first line is the name of the worksheet that HTML is read as.
    insertAtSelection(opened?.text.replace(/^# .*\n+/, "") || plain);
  });
}

export function takeDropsAndPastes(): void {
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") === true;
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    void openFiles([...(event.dataTransfer?.files ?? [])]);
  });
  editorElement.addEventListener("paste", pasteTable, { capture: true });
}
