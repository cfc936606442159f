// The browser's storage. Sheets and leagues are in `localStorage`, where a write is done when it returns, so that
// closing the page loses nothing. The bytes of their files would not fit there, and are in IndexedDB.

import { createStore, del, get, set } from "idb-keyval";
import * as v from "valibot";
import {
  type Contents,
  Format2,
  Linked,
  type Stored,
  StoredLeague,
  StoredSheet,
  asFormat2,
  fromFormat2,
} from "./formats";
import { merge } from "./merge";

const SHEET = "tenpin.v3.sheet.";
const LEAGUE = "tenpin.v3.league.";
const OPEN = "tenpin.v3.open";
const FORMAT_2 = "tenpin.v2.";
const FORMAT_1 = "tenpin.v1";

/** IndexedDB may never answer, as when another tab is deleting it. A sheet can do without its file's bytes. */
const PATIENCE_MS = 5000;
const files = createStore("tenpin", "files");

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

function readKey<T>(schema: v.GenericSchema<unknown, T>, key: string): T | undefined {
  return attempt(() => v.parse(schema, JSON.parse(localStorage.getItem(key) ?? "")));
}

function readKeys<T extends { changed: number }>(schema: v.GenericSchema<unknown, T>, prefix: string): T[] {
  const keys = attempt(() => Object.keys(localStorage))?.filter((key) => key.startsWith(prefix)) ?? [];
  return keys.flatMap((key) => readKey(schema, key) ?? []).sort((a, b) => b.changed - a.changed);
}

function keyOf(item: Stored): string {
  return ("sheet" in item ? SHEET : LEAGUE) + item.id;
}

export function readSheet(id: string): StoredSheet | undefined {
  return readKey(StoredSheet, SHEET + id);
}

export function readLeague(id: string): StoredLeague | undefined {
  return readKey(StoredLeague, LEAGUE + id);
}

/** Everything, the latest first. */
export function readAll(): Contents {
  return { sheets: readKeys(StoredSheet, SHEET), leagues: readKeys(StoredLeague, LEAGUE) };
}

function tryToWrite(item: Stored): boolean {
  return attempt(() => (localStorage.setItem(keyOf(item), JSON.stringify(item)), true)) ?? false;
}

/** Returns whether the browser took it. When it is full, older copies make way for the sheet that they are of. */
export function write(item: Stored): boolean {
  if (tryToWrite(item)) return true;
  const copies = readKeys(StoredSheet, SHEET).filter(({ bin }) => bin?.why === "older" && bin.of === item.id);
  return copies.reverse().some((copy) => (remove(copy), tryToWrite(item)));
}

export function remove(item: Stored): void {
  attempt(() => localStorage.removeItem(keyOf(item)));
  const file = "sheet" in item && item.sheet.file;
  if (file && readKeys(StoredSheet, SHEET).every((other) => other.sheet.file?.id !== file.id))
    void withPatience(() => del(file.id, files));
}

async function withPatience<T>(act: () => Promise<T>): Promise<T | undefined> {
  const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  return Promise.race([attempt(act), timeout]).catch(() => undefined);
}

/** It may never answer, so nothing that is drawn waits for it. */
export async function readFile(id: string): Promise<Uint8Array | undefined> {
  return attempt(() => get<Uint8Array>(id, files).catch(() => undefined));
}

export function readFileSoon(id: string): Promise<Uint8Array | undefined> {
  return withPatience(() => readFile(id));
}

export function writeFile(id: string, bytes: Uint8Array): Promise<void> {
  return withPatience(() => set(id, bytes, files));
}

/**
 * Moves in what earlier releases stored, and returns whether all of it fitted. There may be no room for two copies,
 * so each old key goes first, and comes back if the new one is refused.
 */
export function migrate(): boolean {
  const old = readKeys(Format2, FORMAT_2).reverse();
  const first = readKey(Linked, FORMAT_1);
  const firstId = newId();
  if (first) old.push(asFormat2(first, firstId));
  if (old.length === 0) return true;
  const { writes } = merge(readAll(), fromFormat2(old));
  return writes.every((item) => {
    const key = item.id === firstId ? FORMAT_1 : FORMAT_2 + item.id;
    const value = localStorage.getItem(key);
    localStorage.removeItem(key);
    if (tryToWrite(item)) return true;
    if (value !== null) localStorage.setItem(key, value);
    return false;
  });
}

/** The sheet and league that this tab has open, which outlast a reload. */
export const lastOpen = {
  get(): { sheet?: string; league?: string } {
    const [sheet, league] =
      attempt(() => sessionStorage.getItem(OPEN) ?? sessionStorage.getItem(FORMAT_2))?.split(" ") ?? [];
    return { sheet, league };
  },
  set(sheet: string, league: string): void {
    attempt(() => sessionStorage.setItem(OPEN, `${sheet} ${league}`));
  },
};
