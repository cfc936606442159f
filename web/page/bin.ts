// Deleting and restoring, and moving sheets between leagues. Only `deleteForGood` takes anything out of storage.

import type { Stored, StoredLeague, StoredSheet } from "./formats";
import { HOME, type League, aloneId, isMade, nameOf } from "./league";
import { olderCopy } from "./merge";
import { BLANK, isBlank, titleOf } from "./sheet";
import { add, after, cameFrom, catchUp, leagueId, leagueToJoin, open, openSheet } from "./shelf";
import { complain, notice } from "./state";
import * as store from "./store";

export function titleOfItem(item: Stored): string {
  return "sheet" in item ? titleOf(item.sheet) : nameOf(item.id, item.league);
}

/** Stops at the first that the browser refuses, so a copy must come before what replaces it. */
function writeAll(items: Stored[]): boolean {
  const isWritten = items.every(store.write);
  if (!isWritten) complain("This browser has no room for that. Delete some old sheets for good first.");
  return isWritten;
}

function leaveIfDeleted(): void {
  catchUp();
  const isLeagueGone = store.readLeague(leagueId.value)?.bin !== undefined;
  if (!openSheet.value.bin && !isLeagueGone) return;
  add(BLANK, leagueToJoin());
  cameFrom.value = null;
}

/** A league takes along the sheets that are in no other. */
export function discard(item: Stored): void {
  const at = Date.now();
  const current = ("sheet" in item ? store.readSheet(item.id) : store.readLeague(item.id)) ?? item;
  const deleted: Stored = { ...current, bin: { why: "deleted", at } };
  const { sheets, leagues } = store.readAll();
  const isGone = (id: string): boolean => id === item.id || leagues.some((one) => one.id === id && one.bin);
  const members = sheets.filter(
    (one) => !one.bin && one.leagues.includes(item.id) && one.leagues.every(isGone),
  );
  const withIt = members.map((one): Stored => ({ ...one, bin: { why: "deleted", at, of: item.id } }));
  if (!writeAll([deleted, ...withIt])) return;
  leaveIfDeleted();
  notice.value = { words: `Deleted ${titleOfItem(item)}.`, action: ["Undo", () => restore(deleted)] };
}

/** The sheets that were deleted with a league. */
function deletedWith(league: Stored): StoredSheet[] {
  return store.readAll().sheets.filter(({ bin }) => bin?.why === "deleted" && bin.of === league.id);
}

export function deleteForGood(items: Stored[], what: string): void {
  if (!confirm(`Delete ${what} for good? That cannot be undone.`)) return;
  for (const item of items) [...deletedWith(item), item].forEach(store.remove);
  catchUp();
}

/** An older copy changes places with what it is a copy of, so that no game counts twice. */
function restoreSheet(one: StoredSheet): void {
  const newer = one.bin?.why === "older" ? store.readSheet(one.bin.of ?? "") : undefined;
  const isSwapped = newer && !newer.bin;
  const restored = isSwapped
    ? { ...newer, changed: after(newer.changed), sheet: one.sheet }
    : { ...one, bin: undefined };
  const leagues = restored.leagues.flatMap((id) => store.readLeague(id) ?? []);
  const missing =
    leagues.length === restored.leagues.length && leagues.every(({ bin }) => bin) ? leagues : [];
  const copies = isSwapped && !isBlank(newer.sheet) ? [olderCopy(newer)] : [];
  if (!writeAll([...copies, restored, ...missing.map((league) => ({ ...league, bin: undefined }))])) return;
  if (isSwapped) store.remove(one);
  open(restored.id);
}

function restoreLeague(one: StoredLeague): void {
  const id = one.bin?.why === "older" ? (one.bin.of ?? one.id) : one.id;
  const newer = id === one.id ? undefined : store.readLeague(id);
  const restored = { id, changed: after(newer?.changed ?? one.changed), league: one.league };
  const members = deletedWith(restored).map((sheet) => ({ ...sheet, bin: undefined }));
  if (!writeAll([...(newer ? [olderCopy(newer)] : []), restored, ...members])) return;
  if (id !== one.id) store.remove(one);
  if (members[0]) open(members[0].id, id);
  catchUp();
}

export function restore(item: Stored): void {
  if ("sheet" in item) restoreSheet(item);
  else restoreLeague(item);
}

/** A sheet that joins a league leaves the default ones. One that leaves its last league is alone. */
export function setMembership(sheetId: string, inLeague: string, isIn: boolean): void {
  const one = store.readSheet(sheetId);
  if (!one) return;
  const others = one.leagues.filter((id) => id !== inLeague);
  const leagues = isIn ? [inLeague, ...others.filter(isMade)] : others;
  writeAll([{ ...one, leagues: leagues.length > 0 ? leagues : [aloneId(one.id)] }]);
  catchUp();
}

/** Gives the id of the league, or that of the default one if the browser has no room. */
export function makeLeague(league: League): string {
  const id = store.newId();
  return writeAll([{ id, changed: Date.now(), league }]) ? id : HOME;
}
