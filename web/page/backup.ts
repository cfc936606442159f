// Sheets in a file of their own: a backup of all, or one to send.

import * as v from "valibot";
import { fromBase64, saveAs, toBase64 } from "./bytes";
import { isSame } from "./sheet";
import { changes, kept, open } from "./shelf";
import { fileBytes, notice, sheet } from "./state";
import * as store from "./store";
import { counted } from "./words";

const OPENING = /^\s*\{\s*"tenpinSheets"/;
const Backup = v.object({
  tenpinSheets: v.literal(2),
  sheets: v.array(store.Stored),
  files: v.record(v.string(), v.pipe(v.string(), v.transform(fromBase64))),
});

export function saveSheets(name: string, sheets: store.Stored[], files: Record<string, string> = {}): void {
  saveAs(name, JSON.stringify({ tenpinSheets: 2, sheets, files }));
}

export async function backUp(): Promise<void> {
  // The open sheet may be one that the browser would not keep.
  const own = { ...kept.value, sheet: sheet.value };
  const sheets = [own, ...store.readAll().filter(({ id }) => id !== own.id)].filter((one) =>
    one.sheet.text.trim(),
  );
  const files: Record<string, string> = {};
  for (const { file } of sheets.map((one) => one.sheet)) {
    const bytes = file && (file === own.sheet.file ? fileBytes.value : await store.readFile(file.id));
    if (bytes) files[file.id] = toBase64(bytes);
  }
  const name = `tenpin-backup-${new Date().toLocaleDateString("sv")}.json`;
  saveSheets(name, sheets, files);
  notice.value = {
    words: `Downloaded ${name}, with ${counted(sheets.length, "sheet")}. Open brings them back.`,
  };
}

export async function isBackup(file: File): Promise<boolean> {
  return OPENING.test(await file.slice(0, 64).text());
}

/** Adds the sheets that are not here already. One that has been changed since is kept beside its older self. */
export async function restore(file: File): Promise<void> {
  const json: unknown = await new Response(file).json().catch(() => null);
  const { sheets, files } = await v.parseAsync(Backup, json).catch(() => {
    throw new Error("It is damaged, or is from a later version of this page.");
  });
  const here = store.readAll();
  const twin = (one: store.Stored): store.Stored | undefined =>
    here.find((other) => isSame(other.sheet, one.sheet));
  const added = sheets
    .filter((one) => !twin(one))
    .map((one) => ({ ...one, id: store.read(one.id) ? store.newId() : one.id }));
  for (const [id, bytes] of Object.entries(files)) await store.writeFile(id, bytes);
  const refused = added.filter((one) => !store.write(one)).length;
  changes.value++;
  if (refused > 0)
    throw new Error(`This browser has no room for ${refused} of its sheets. Delete some others first.`);
  const first = added[0] ?? (sheets[0] && twin(sheets[0]));
  if (first) await open(first.id);
  const others = sheets.length - added.length;
  notice.value = {
    words: `Added ${counted(added.length, "sheet")}${others ? `; you had ${others} already` : ""}.`,
  };
}
