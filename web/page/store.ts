// The browser's storage. Sheets are in `localStorage`, where a write is done when it returns, so that closing the
// page loses nothing. The bytes of their files would not fit there, and are in IndexedDB.

import { createStore, del, get, set } from "idb-keyval";
import * as v from "valibot";
import { BLANK, Sheet, Version1, isSame } from "./sheet";

const PREFIX = "tenpin.v2.";
const VERSION_1 = "tenpin.v1";
const files = createStore("tenpin", "files");

export const Stored = v.object({
  id: v.string(),
  /** When it was last changed, in milliseconds since 1970. A tab can tell by this that another has written. */
  changed: v.number(),
  sheet: Sheet,
});
export type Stored = v.InferOutput<typeof Stored>;

/** `crypto.randomUUID` is missing from a page that is served without TLS. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
}

/** The browser may refuse its storage altogether, and another program may have written there. */
function attempt<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

export function read(id: string): Stored | undefined {
  return attempt(() => v.parse(Stored, JSON.parse(localStorage.getItem(PREFIX + id) ?? "")));
}

/** Every sheet, the latest first. */
export function readAll(): Stored[] {
  const keys = attempt(() => Object.keys(localStorage))?.filter((key) => key.startsWith(PREFIX)) ?? [];
  return keys.flatMap((key) => read(key.slice(PREFIX.length)) ?? []).sort((a, b) => b.changed - a.changed);
}

/** Returns whether the browser took it. */
export function write(stored: Stored): boolean {
  return attempt(() => (localStorage.setItem(PREFIX + stored.id, JSON.stringify(stored)), true)) ?? false;
}

export function remove({ id, sheet: { file } }: Stored): void {
  attempt(() => localStorage.removeItem(PREFIX + id));
  if (file && readAll().every((other) => other.sheet.file?.id !== file.id))
    void del(file.id, files).catch(() => undefined);
}

export async function readFile(id: string): Promise<Uint8Array | undefined> {
  return attempt(() => get<Uint8Array>(id, files).catch(() => undefined));
}

export async function writeFile(id: string, bytes: Uint8Array): Promise<boolean> {
  const written = attempt(() => set(id, bytes, files).then(() => true));
  return (await written?.catch(() => false)) ?? false;
}

/** Moves the one sheet that the first version kept in among the others. There may be no room for two copies. */
export function migrate(): void {
  attempt(() => {
    const old = localStorage.getItem(VERSION_1) ?? "";
    const { text, options } = v.parse(Version1, JSON.parse(old));
    const sheet = { ...BLANK, text, options };
    localStorage.removeItem(VERSION_1);
    const isMoved =
      readAll().some((other) => isSame(other.sheet, sheet)) ||
      write({ id: newId(), changed: Date.now(), sheet });
    if (!isMoved) localStorage.setItem(VERSION_1, old);
  });
}

/** The sheet that this tab has open, which outlasts a reload. */
export const lastOpen = {
  get: (): Stored | undefined => read(attempt(() => sessionStorage.getItem(PREFIX)) ?? ""),
  set: (id: string): void => attempt(() => sessionStorage.setItem(PREFIX, id)),
};
