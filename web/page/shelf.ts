// Which sheet and league are open, and that no tab writes over work that it has not seen.

import { batch, computed, signal } from "@preact/signals";
import { begin, stepBack } from "./editor";
import type { Contents, StoredLeague, StoredSheet } from "./formats";
import { HOME, type League, NO_LEAGUE, isAlone, isMade, nameOf } from "./league";
import { LossWatch } from "./loss";
import { olderCopy } from "./merge";
import { BLANK, type Sheet, isBlank } from "./sheet";
import { complain, epoch, inTurn, isEmpty, league, notice, sheet, tab } from "./state";
import * as store from "./store";

function unsavedSheet(content: Sheet, leagueId: string, id = store.newId()): StoredSheet {
  return { id, changed: 0, added: Date.now(), leagues: [leagueId], sheet: content };
}

/** A league is stored only once it has a setting. */
function leagueCalled(id: string): StoredLeague {
  return store.readLeague(id) ?? { id, changed: 0, league: NO_LEAGUE };
}

/** The open sheet and league, as this tab last read or wrote them. */
export const openSheet = signal(unsavedSheet(BLANK, HOME));
export const openLeague = signal<StoredLeague>({ id: HOME, changed: 0, league: NO_LEAGUE });
export const isUnsaved = signal(false);
/** The sheet and league that a new sheet took the place of. Undo goes back to them. */
export const cameFrom = signal<[sheet: string, league: string] | null>(null);

/** Everything that is stored. It is not read again for each change to what is open. */
export const stored = signal<Contents>({ sheets: [], leagues: [] });

const sheetId = computed(() => openSheet.value.id);
export const leagueId = computed(() => openLeague.value.id);

/** The sheets that count, the latest first, but for the open one. */
export const closedSheets = computed(() =>
  stored.value.sheets.filter((one) => one.id !== sheetId.value && !one.bin && !isBlank(one.sheet)),
);

/** The same with the open one, if it has anything in it. */
export const allSheets = computed(() => {
  const open = isEmpty.value || openSheet.value.bin ? [] : [{ ...openSheet.value, sheet: sheet.value }];
  return [...open, ...closedSheets.value].sort((a, b) => b.changed - a.changed);
});

/** The id and name of each league that a sheet can join. The default one is last. */
export const leagues = computed(() => {
  const kept = stored.value.leagues.filter(({ id, bin }) => isMade(id) && !bin).map(({ id }) => id);
  // A sheet may have been edited in one tab while another deleted its league.
  const strays = allSheets.value.filter((one) => one.leagues.every((id) => isMade(id) && !kept.includes(id)));
  const made = new Set([...kept, ...strays.flatMap((one) => one.leagues)]);
  const content = (id: string): League => (id === leagueId.value ? league.value : leagueCalled(id).league);
  return [...made, HOME].map((id): [string, string] => [id, nameOf(id, content(id))]);
});

let watch = new LossWatch();
let lastSeen = { sheet: BLANK, epoch: 0 };
let hasAskedToKeep = false;

function summaryOf({ sheets, leagues }: Contents): string {
  const marks = sheets.map(({ id, changed, bin, leagues }) => [id, changed, bin, leagues]);
  return JSON.stringify([marks, leagues.map(({ id, changed, bin }) => [id, changed, bin])]);
}

function readAgain(): void {
  const now = store.readAll();
  if (summaryOf(now) !== summaryOf(stored.peek())) stored.value = now;
}

/** A later time than `last`, even if the clock has been put back. */
export function after(last: number): number {
  return Math.max(Date.now(), last + 1);
}

function saveSheet(content: Sheet): void {
  const seen = openSheet.peek();
  let current = store.readSheet(seen.id) ?? seen;
  if (current.changed !== seen.changed) {
    store.write(olderCopy(current));
    complain("Another tab changed this sheet too. Its version is under Sheets, as an older copy.");
    readAgain();
  }
  current = { ...current, changed: after(current.changed), bin: undefined, sheet: content };
  isUnsaved.value = !store.write(current);
  if (isUnsaved.peek()) return;
  openSheet.value = current;
  if (!hasAskedToKeep && isSecureContext) void navigator.storage.persist();
  hasAskedToKeep = true;
}

/** Keeps what the open sheet was, where it can be restored. */
function keepCopy(content: Sheet, why: "replaced" | "older"): void {
  const open = openSheet.peek();
  const isKept = stored
    .peek()
    .sheets.some(({ bin, sheet }) => bin?.of === open.id && sheet.text === content.text);
  if (isKept) return;
  const copy = { ...open, id: store.newId(), sheet: content, bin: { why, at: Date.now(), of: open.id } };
  if (!store.write(copy)) {
    if (why === "replaced") complain("This browser has no room to keep the old text. Undo brings it back.");
    return;
  }
  readAgain();
  const keepBoth = (): void => {
    store.write({ ...copy, added: copy.added - 1, bin: undefined });
    notice.value = null;
    catchUp();
  };
  if (why === "replaced" && !isEmpty.peek())
    notice.value = {
      words: "The old text no longer counts in the averages.",
      action: ["Keep both", keepBoth],
    };
}

function onSheetChange(content: Sheet): void {
  const before = lastSeen;
  lastSeen = { sheet: content, epoch: epoch.peek() };
  if (content === openSheet.peek().sheet) return;
  saveSheet(content);
  const isReplaced = before.epoch !== epoch.peek();
  const lost = watch.note(before.sheet, content, isReplaced);
  if (lost) keepCopy(lost, isReplaced ? "replaced" : "older");
}

function onLeagueChange(content: League): void {
  const seen = openLeague.peek();
  if (content === seen.league) return;
  const current = store.readLeague(seen.id) ?? seen;
  if (current.changed !== seen.changed) store.write(olderCopy(current));
  const next = { id: seen.id, changed: after(current.changed), league: content };
  if (store.write(next)) openLeague.value = next;
  else complain("This browser is not saving the league's settings. Under League, save them as a file.");
}

function show(one: StoredSheet, inLeague: string, keepsPlace: boolean): void {
  watch = new LossWatch();
  batch(() => {
    openSheet.value = one;
    openLeague.value = leagueCalled(one.leagues.includes(inLeague) ? inLeague : (one.leagues[0] ?? HOME));
    cameFrom.value = null;
    isUnsaved.value = false;
    if (!keepsPlace) epoch.value++;
    lastSeen = { sheet: one.sheet, epoch: epoch.value };
    begin(one.sheet, openLeague.value.league, keepsPlace);
    readAgain();
  });
  store.lastOpen.set(one.id, openLeague.value.id);
}

/** Leaves the open sheet for another. Returns false if the user would rather stay. */
function turnTo(one: StoredSheet, inLeague: string): boolean {
  if (isUnsaved.value && !isEmpty.value && !confirm("This sheet is not saved. Leave it anyway?"))
    return false;
  // Whatever an empty sheet once held has been kept as a copy.
  const old = store.readSheet(openSheet.value.id);
  if (old && isBlank(old.sheet) && old.id !== one.id) store.remove(old);
  batch(() => {
    show(one, inLeague, false);
    notice.value = null;
    if (one.sheet.isLive) tab.value = "keypad";
  });
  return true;
}

export function open(id: string, inLeague = leagueId.value): void {
  const one = store.readSheet(id);
  if (one) turnTo(one, inLeague);
}

/** Opens a sheet that has just come, so that Undo goes back to the last. Returns false if the user would rather stay. */
export function visit(one: StoredSheet, inLeague = leagueId.value): boolean {
  const isElsewhere = !isEmpty.value && one.id !== openSheet.value.id;
  const last: [string, string] | null = isElsewhere ? [openSheet.value.id, leagueId.value] : null;
  if (!turnTo(one, inLeague)) return false;
  cameFrom.value = last;
  return true;
}

/** The league that a new sheet joins: the open one or, from a sheet that is alone, the last that was used. */
export function leagueToJoin(): string {
  const used = [leagueId.value, ...closedSheets.value.flatMap(({ leagues }) => leagues)];
  return used.find((id) => !isAlone(id) && !store.readLeague(id)?.bin) ?? HOME;
}

/** Opens a sheet as a new one. Returns false if the user would rather stay. */
export function add(content: Sheet, inLeague = leagueToJoin(), id?: string): boolean {
  const one = unsavedSheet(content, inLeague, id);
  one.added = after(openSheet.value.added);
  if (!visit(one, inLeague)) return false;
  if (!isBlank(content)) saveSheet(content);
  return true;
}

export function goBack(): void {
  if (cameFrom.value) open(...cameFrom.value);
}

export function undo(): void {
  inTurn(() => {
    if (!stepBack()) goBack();
  });
}

/** Takes up what has been stored behind the editor's back. Undo cannot reach past that, or it would erase it. */
export function catchUp(): void {
  readAgain();
  if (isUnsaved.value) return;
  const seen = openSheet.value;
  // A sheet that was stored and is gone has been deleted for good.
  const gone = seen.changed > 0 && !isEmpty.value ? { why: "deleted" as const, at: seen.changed } : undefined;
  const current = store.readSheet(seen.id) ?? { ...seen, bin: gone };
  const hasMoved = !current.leagues.includes(leagueId.value);
  const hasNewSettings = leagueCalled(leagueId.value).changed !== openLeague.value.changed;
  if (current.changed !== seen.changed || hasMoved || hasNewSettings) show(current, leagueId.value, true);
  else openSheet.value = { ...current, sheet: seen.sheet };
}

/** Brings back the last sheet, and saves every change from then on. */
export function keepSheets(): void {
  const isMigrated = store.migrate();
  readAgain();
  const last = store.lastOpen.get();
  const lastSheet = store.readSheet(last.sheet ?? "");
  const latest = last.league ? undefined : closedSheets.value[0];
  const inLeague =
    last.league ?? latest?.leagues[0] ?? stored.value.leagues.find(({ bin }) => !bin)?.id ?? HOME;
  const first = lastSheet ?? latest;
  turnTo(
    first ?? unsavedSheet(BLANK, isAlone(inLeague) ? HOME : inLeague),
    first && !last.league ? "" : inLeague,
  );
  if (!isMigrated)
    complain("This browser has no room for some older sheets. Delete some others, and reload.");
  sheet.subscribe(onSheetChange);
  league.subscribe(onLeagueChange);
  for (const event of ["storage", "focus", "pageshow", "visibilitychange"]) addEventListener(event, catchUp);
  addEventListener("beforeunload", (event) => isUnsaved.value && !isEmpty.value && event.preventDefault());
}
