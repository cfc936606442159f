// The user's sheets: which is open, and that no tab writes over work that it has not seen.

import { batch, signal } from "@preact/signals";
import { begin, stepBack } from "./editor";
import { BLANK, type Sheet, isSame, titleOf } from "./sheet";
import { complain, epoch, fileBytes, inTurn, isEmpty, notice, sheet, tab } from "./state";
import * as store from "./store";

/** The open sheet, as this tab last read it or wrote it. */
export const kept = signal<store.Stored>({ id: store.newId(), changed: 0, sheet: BLANK });
export const isUnsaved = signal(false);
/** Counts the changes to any sheet, for the list to follow. */
export const changes = signal(0);
/** The sheet that a file or a link took the place of. Undo goes back to it. */
export const cameFrom = signal<string | null>(null);

let hasAskedToKeep = false;

function save(own: Sheet): void {
  let { id, changed } = kept.peek();
  if (own === kept.peek().sheet) return;
  const stored = store.read(id);
  if (stored && stored.changed !== changed) {
    [id, changed] = [store.newId(), 0];
    complain("Another tab has changed this sheet too. Both are kept, under Sheets.");
  }
  const next = { id, changed: Math.max(Date.now(), changed + 1), sheet: own };
  isUnsaved.value = !store.write(next);
  if (isUnsaved.peek()) return;
  kept.value = next;
  store.lastOpen.set(id);
  if (!hasAskedToKeep && isSecureContext) void navigator.storage.persist();
  hasAskedToKeep = true;
}

function show(stored: store.Stored, bytes: Uint8Array | undefined): void {
  batch(() => {
    [kept.value, fileBytes.value, cameFrom.value, isUnsaved.value] = [stored, bytes, null, false];
    begin(stored.sheet);
  });
  store.lastOpen.set(stored.id);
}

/** Leaves the open sheet for another. Returns false if the user would rather stay. */
function turnTo(stored: store.Stored, bytes?: Uint8Array): boolean {
  if (isUnsaved.value && !isEmpty.value && !confirm("This sheet is not saved. Leave it all the same?"))
    return false;
  const old = store.read(kept.value.id);
  if (old?.sheet.text.trim() === "" && old.id !== stored.id) store.remove(old);
  batch(() => {
    show(stored, bytes);
    epoch.value++;
    notice.value = null;
    if (stored.sheet.isLive) tab.value = "keypad";
  });
  return true;
}

export async function open(id: string): Promise<void> {
  const file = store.read(id)?.sheet.file;
  const bytes = file ? await store.readFile(file.id) : undefined;
  const stored = store.read(id);
  if (stored && turnTo(stored, bytes) && file?.isEdited === false && !bytes)
    complain(
      `This browser has not kept ${file.name}, so only its text is read. Open the file again to be sure.`,
    );
}

/** Opens a sheet as a new one. Returns false if the user would rather stay. */
export function add(own: Sheet, bytes?: Uint8Array): boolean {
  const last = isEmpty.value ? null : kept.value.id;
  if (!turnTo({ id: store.newId(), changed: 0, sheet: own }, bytes)) return false;
  cameFrom.value = last;
  if (own.text) save({ ...own });
  return true;
}

/** The same, unless there is such a sheet already. */
export async function addOrOpen(own: Sheet): Promise<void> {
  const [same, last] = [store.readAll().find((other) => isSame(other.sheet, own)), kept.value.id];
  if (!same) add(own);
  else if (same.id !== last) await open(same.id).then(() => (cameFrom.value = store.read(last)?.id ?? null));
}

export function discard(stored: store.Stored): void {
  if (!confirm(`Delete “${titleOf(stored.sheet)}”? That cannot be undone.`)) return;
  store.remove(stored);
  changes.value++;
  if (stored.id === kept.value.id) show({ id: store.newId(), changed: 0, sheet: BLANK }, undefined);
}

export function goBack(): void {
  if (cameFrom.value) void open(cameFrom.value);
}

export function undo(): void {
  inTurn(() => {
    if (!stepBack()) goBack();
  });
}

/** Takes up what another tab has made of the open sheet. Undo cannot reach back past that, or it would erase it. */
function catchUp(): void {
  changes.value++;
  const stored = store.read(kept.value.id);
  if (stored && stored.changed !== kept.value.changed && !isUnsaved.value) show(stored, fileBytes.value);
}

/** Brings back the last sheet, and saves every change from then on. */
export async function keepSheets(): Promise<void> {
  store.migrate();
  const last = store.lastOpen.get() ?? store.readAll()[0];
  if (last) await open(last.id);
  sheet.subscribe(save);
  for (const event of ["storage", "focus", "pageshow", "visibilitychange"]) addEventListener(event, catchUp);
  addEventListener("beforeunload", (event) => isUnsaved.value && !isEmpty.value && event.preventDefault());
}
