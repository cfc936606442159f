// Sheets and leagues in a file of their own: a backup of all, or one sheet to send.

import * as v from "valibot";
import { fromBase64, saveAs, toBase64 } from "./bytes";
import { Backup, type Contents, fromFormat2 } from "./formats";
import { fileBytes, rememberFile } from "./jobs";
import { NO_LEAGUE } from "./league";
import { merge } from "./merge";
import { isBlank } from "./sheet";
import { catchUp, openLeague, openSheet, visit } from "./shelf";
import { league, notice, sheet } from "./state";
import * as store from "./store";
import { counted, today } from "./words";

const OPENING = /^\s*\{\s*"tenpinSheets"/;

export function saveSheets(name: string, contents: Contents, files: Record<string, string> = {}): void {
  saveAs(name, JSON.stringify({ tenpinSheets: 3, ...contents, files }));
}

export async function backUp(): Promise<void> {
  const all = store.readAll();
  // What is open may be something that the browser would not keep.
  const open = { ...openSheet.value, sheet: sheet.value };
  const itsLeague = { ...openLeague.value, league: league.value };
  const sheets = [open, ...all.sheets.filter(({ id }) => id !== open.id)].filter(
    (one) => !isBlank(one.sheet),
  );
  const leagues = [itsLeague, ...all.leagues.filter(({ id }) => id !== itsLeague.id)];
  const files: Record<string, string> = {};
  const addFile = async (id: string): Promise<void> => {
    const bytes =
      (id === open.sheet.file?.id ? fileBytes.value : undefined) ?? (await store.readFileSoon(id));
    if (bytes) files[id] = toBase64(bytes);
  };
  await Promise.all([...new Set(sheets.flatMap((one) => one.sheet.file?.id ?? []))].map(addFile));
  const name = `tenpin-backup-${today()}.json`;
  saveSheets(
    name,
    { sheets, leagues: leagues.filter((one) => one.changed > 0 || one.league !== NO_LEAGUE) },
    files,
  );
  const count = counted(sheets.filter(({ bin }) => !bin).length, "sheet");
  notice.value = { words: `Downloaded ${name}, with ${count}.` };
}

export async function isBackup(file: File): Promise<boolean> {
  return OPENING.test(await file.slice(0, 64).text());
}

async function read(file: File): Promise<{ contents: Contents; files: [string, Uint8Array][] }> {
  try {
    const backup = v.parse(Backup, await new Response(file).json());
    const files = Object.entries(backup.files).map(([id, bytes]): [string, Uint8Array] => [
      id,
      fromBase64(bytes),
    ]);
    return { contents: backup.tenpinSheets === 2 ? fromFormat2(backup.sheets) : backup, files };
  } catch {
    throw new Error("It is not a backup, is damaged, or is from a later version of this page.");
  }
}

/** Brings back what is missing. Where a sheet differs, the newer counts and the other is kept as an older copy. */
export async function restoreBackup(file: File): Promise<void> {
  const { contents, files } = await read(file);
  for (const [id, bytes] of files) rememberFile(id, bytes);
  await Promise.all(files.map(([id, bytes]) => store.writeFile(id, bytes)));
  const { writes, added, newer, older } = merge(store.readAll(), contents);
  const isWritten = writes.every(store.write);
  catchUp();
  if (!isWritten)
    throw new Error("This browser has no room for all of its sheets. Delete some others for good first.");
  const first = store.readSheet(contents.sheets.find(({ bin }) => !bin)?.id ?? "");
  if (first) visit(first);
  const words = [
    added > 0 ? `Added ${counted(added, "sheet")}.` : "No sheet was missing.",
    newer > 0 && `${counted(newer, "sheet")} had a newer version in the file, which now counts.`,
    older > 0 && `${counted(older, "sheet")} had an older version in the file.`,
    newer + older > 0 && "The older copies are under Sheets.",
  ];
  notice.value = { words: words.filter(Boolean).join(" "), stays: newer + older > 0 };
}
