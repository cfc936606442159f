// A sheet is one value, which is saved, undone and replaced whole. `docs/page.md` gives the formats that hold it.

import * as v from "valibot";
import type { ColumnRole, Table } from "./protocol";

export const LONGEST_TEXT = 8 * 2 ** 20;

export const whole = (most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(most));

/** The library says whether it knows a role, and what else is wrong with a description. */
const Role = v.custom<ColumnRole>((role) => typeof role === "string");

export const Description: v.GenericSchema<Table> = v.looseObject({
  file: v.nullish(v.string()),
  columns: v.array(v.looseObject({ header: v.nullish(v.string()), role: Role })),
  "skip-rows": v.optional(v.array(v.string())),
});

/** How its games are scored. These hold for whatever is pasted in its place. */
export const Rules = v.partial(
  v.object({ scoring: v.picklist(["traditional", "current-frame"]), noTap: v.picklist([7, 8, 9]) }),
);
export type Rules = v.InferOutput<typeof Rules>;

/** The choices that are about one text. */
export const SheetOptions = v.partial(
  v.object({
    ...Rules.entries,
    from: v.picklist(["auto", "marks", "rolls"]),
    columns: v.record(v.string(), Role),
    tables: v.array(Description),
    layout: v.string(),
    name: v.string(),
    allBy: v.string(),
    encoding: v.string(),
    hidden: v.boolean(),
    recompute: v.boolean(),
    isOwnRecap: v.boolean(),
    dateOrder: v.picklist(["dmy", "mdy"]),
    year: whole(9999),
  }),
);

export const Sheet = v.object({
  text: v.pipe(v.string(), v.maxLength(LONGEST_TEXT)),
  options: SheetOptions,
  /** The name that the user gave it, if any. */
  title: v.optional(v.string(), ""),
  /** The file that it was opened from. Its bytes are stored apart, under `id`. */
  file: v.nullish(
    v.object({ id: v.string(), name: v.string(), isWorkbook: v.boolean(), isEdited: v.boolean() }),
    null,
  ),
  isLive: v.optional(v.boolean(), false),
  /** The card of each ball of a live game, as they were entered. */
  order: v.optional(v.array(whole(2 ** 31)), []),
  /** Whether its text says how each game is scored, as the keypad's does. The league's way then does not apply. */
  hasOwnRules: v.optional(v.boolean(), false),
});
export type Sheet = v.InferOutput<typeof Sheet>;

export const BLANK: Sheet = v.parse(Sheet, { text: "", options: {} });

/** All of a sheet but its text. */
export type Rest = Omit<Sheet, "text">;

/** What still holds once the text has been edited. */
export function edited(rest: Rest): Rest {
  const isStale = rest.order.length > 0 || rest.file?.isEdited === false;
  return isStale ? { ...rest, order: [], file: rest.file && { ...rest.file, isEdited: true } } : rest;
}

/** What still holds for another text altogether. */
export function afresh(rest: Rest): Rest {
  return { ...rest, order: [], file: null, hasOwnRules: false, options: v.parse(Rules, rest.options) };
}

export function isBlank({ text }: Sheet): boolean {
  return !/\S/.test(text);
}

/** Whether two sheets give the same games. */
export function isSame(one: Sheet, other: Sheet): boolean {
  const choices = ({ options }: Sheet): string => JSON.stringify(v.parse(SheetOptions, options));
  return one.text === other.text && choices(one) === choices(other);
}

/** A name is taken from no further into the text than this. */
const OPENING = 400;

export function titleOf(sheet: Sheet): string {
  const given = sheet.title.trim() || sheet.file?.name;
  if (given) return given;
  const opening = sheet.text.slice(0, OPENING);
  const lines = opening.split("\n").filter((line) => /^(?!# ).*\p{L}/u.test(line));
  const names = lines.map((line) => /^(.*?): ?(?!\d\d\])/.exec(line)?.[1]).filter(Boolean);
  const start = (names.length > 0 ? [...new Set(names)].join(", ") : lines[0])?.trim().slice(0, 40);
  const date = /\b\d{4}-\d\d-\d\d\b|\b\d\d?([/.])\d\d?\1\d{4}\b/.exec(opening)?.[0];
  return (
    [start?.includes(date ?? "") ? "" : date, start].filter(Boolean).join(" ") ||
    (isBlank(sheet) ? "New sheet" : "Untitled sheet")
  );
}
