// How sheets and leagues are stored, and how the formats of earlier releases become that. `docs/page.md` lists them.

import * as v from "valibot";
import { Extras, League, aloneId } from "./league";
import { Sheet, SheetOptions, titleOf, whole } from "./sheet";

/** Why a sheet or league no longer counts. It is kept until it is deleted for good. */
const Bin = v.object({
  why: v.picklist(["deleted", "replaced", "older"]),
  at: v.number(),
  /** The id of what it is a copy of, or of the league that it was deleted with. */
  of: v.optional(v.string()),
});
export type Bin = v.InferOutput<typeof Bin>;

const Item = v.object({
  id: v.string(),
  /** When it was last changed, in milliseconds since 1970. A tab can tell by this that another has written. */
  changed: v.number(),
  bin: v.optional(Bin),
});

export const StoredSheet = v.object({
  ...Item.entries,
  /** A league reads its sheets in this order. */
  added: v.number(),
  leagues: v.pipe(v.array(v.string()), v.minLength(1)),
  sheet: Sheet,
});
export type StoredSheet = v.InferOutput<typeof StoredSheet>;

export const StoredLeague = v.object({ ...Item.entries, league: League });
export type StoredLeague = v.InferOutput<typeof StoredLeague>;

export type Stored = StoredSheet | StoredLeague;

export interface Contents {
  sheets: StoredSheet[];
  leagues: StoredLeague[];
}

/** Formats 1 and 2 kept a league's rules among a sheet's options. A link still does. */
export const FlatOptions = v.partial(
  v.object({
    ...SheetOptions.entries,
    ...Extras.entries,
    basis: whole(300),
    percent: v.pipe(v.number(), v.minValue(0), v.maxValue(255)),
    maxHandicap: whole(300),
    negativeHandicap: v.boolean(),
  }),
);
export type FlatOptions = v.InferOutput<typeof FlatOptions>;

/** What a link holds, and what format 1 stored. It has version 3 if it describes a table. */
export const Linked = v.object({
  version: v.picklist([1, 3]),
  text: Sheet.entries.text,
  options: FlatOptions,
});
export type Linked = v.InferOutput<typeof Linked>;

export const Format2 = v.object({
  id: v.string(),
  changed: v.number(),
  sheet: v.object({
    ...Sheet.entries,
    options: FlatOptions,
    /** The ids of the other sheets that its statistics counted. */
    with: v.optional(v.array(v.string()), []),
  }),
});
export type Format2 = v.InferOutput<typeof Format2>;

function leagueOf(options: FlatOptions): League {
  const { basis, percent, maxHandicap: max, negativeHandicap: negative, dateOrder, year } = options;
  const handicap = { basis, percent, max, negative };
  const hasHandicap = Object.values(handicap).some((value) => value !== undefined);
  const settings = { handicap: hasHandicap ? handicap : undefined, "date-order": dateOrder, year };
  // JSON drops the keys that are not set.
  return JSON.parse(JSON.stringify({ ...v.parse(Extras, options), settings })) as League;
}

function isEmpty({ settings, ...extras }: League): boolean {
  return Object.keys({ ...settings, ...extras }).length === 0;
}

/**
 * A sheet that counted others becomes a league of them all, with its rules. Any other stays alone, with its own.
 * The leagues' ids follow from the sheets', so that a backup matches what was moved in from the browser's storage.
 */
export function fromFormat2(all: Format2[]): Contents {
  const leagues: StoredLeague[] = [];
  const sheets = new Map<string, StoredSheet>();
  for (const { id, changed, sheet: old } of all) {
    const sheet = { ...v.parse(Sheet, old), hasOwnRules: old.isLive || old.text.includes("# keypad:") };
    sheets.set(id, { id, changed, added: changed, leagues: [], sheet });
  }
  const counted = new Set(all.flatMap(({ sheet }) => sheet.with));
  for (const { id, changed, sheet: old } of all) {
    const members = [...new Set([id, ...old.with])].flatMap((member) => sheets.get(member) ?? []);
    const [first] = members;
    const league = leagueOf(old.options);
    if (!first || (members.length === 1 && counted.has(id) && isEmpty(league))) continue;
    const leagueId = members.length > 1 ? `season.${id}` : aloneId(id);
    if (members.length > 1) league.settings.title = `Season of ${titleOf(first.sheet)}`;
    if (!isEmpty(league)) leagues.push({ id: leagueId, changed, league });
    members.forEach((member, nth) => {
      if (members.length > 1) member.added = changed + nth;
      member.leagues[member === first && members.length > 1 ? "unshift" : "push"](leagueId);
    });
    // Its league now says how its dates are written, unless it is in another too.
    if (!counted.has(id))
      first.sheet.options = { ...first.sheet.options, dateOrder: undefined, year: undefined };
  }
  for (const sheet of sheets.values()) if (sheet.leagues.length === 0) sheet.leagues.push(aloneId(sheet.id));
  return { sheets: [...sheets.values()], leagues };
}

export function asFormat2({ text, options }: Linked, id: string): Format2 {
  return v.parse(Format2, { id, changed: Date.now(), sheet: { text, options } });
}

const Files = v.record(v.string(), v.string());

/** A backup, or a file to send. Each file is in base64, under its id. */
export const Backup = v.variant("tenpinSheets", [
  v.object({ tenpinSheets: v.literal(2), sheets: v.array(Format2), files: Files }),
  v.object({
    tenpinSheets: v.literal(3),
    sheets: v.array(StoredSheet),
    leagues: v.array(StoredLeague),
    files: Files,
  }),
]);
