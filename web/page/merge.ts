// Brings sheets and leagues from elsewhere in among those that are here. Nothing on either side is lost.

import type { Contents, Stored, StoredSheet } from "./formats";
import { isMade } from "./league";
import { isSame } from "./sheet";

export interface Merged {
  /** What has to be stored. */
  writes: Stored[];
  /** How many sheets were missing, were newer than those here, and were older. */
  added: number;
  newer: number;
  older: number;
}

/** Its id follows from its time, so that merging twice makes one copy. */
export function olderCopy<T extends Stored>(item: T): T {
  return { ...item, id: `${item.id}.${item.changed}`, bin: { why: "older", at: item.changed, of: item.id } };
}

function hasSameContent(one: Stored, other: Stored): boolean {
  if ("sheet" in one) return "sheet" in other && isSame(one.sheet, other.sheet);
  return "league" in other && JSON.stringify(one.league) === JSON.stringify(other.league);
}

/** A sheet stays in every league that the user made for it, on either side. */
function leaguesOfBoth(here: StoredSheet, incoming: StoredSheet): string[] {
  const missing = incoming.leagues.filter((id) => isMade(id) && !here.leagues.includes(id));
  return missing.length > 0 ? [...here.leagues.filter(isMade), ...missing] : here.leagues;
}

export function merge(here: Contents, incoming: Contents): Merged {
  const merged: Merged = { writes: [], added: 0, newer: 0, older: 0 };
  const known = new Map([...here.leagues, ...here.sheets].map((item): [string, Stored] => [item.id, item]));
  for (const item of [...incoming.leagues, ...incoming.sheets]) {
    const mine = known.get(item.id);
    const count = Number("sheet" in item && !item.bin);
    if (!mine) merged.writes.push(item);
    if (!mine || mine.bin) merged.added += count;
    if (!mine || item.bin) continue;

    const differs = !hasSameContent(mine, item);
    const isNewer = differs && item.changed > mine.changed;
    const kept: Stored = { ...(isNewer ? item : mine), bin: undefined };
    if ("sheet" in kept && "sheet" in mine && "sheet" in item) kept.leagues = leaguesOfBoth(mine, item);
    if (differs) merged.writes.push(olderCopy(isNewer ? mine : item));
    if (differs) merged[isNewer ? "newer" : "older"] += count;
    merged.writes.push(kept);
  }
  return merged;
}
