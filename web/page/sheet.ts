// A sheet is one value, which is saved, undone and replaced whole. `docs/page.md` gives the formats that hold it.

import * as v from "valibot";

export const LONGEST_TEXT = 8 * 2 ** 20;

const whole = (most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(most));

/** The roles that a user can give a column, each with its words. */
export const COLUMN_ROLES = {
  name: "Name",
  team: "Team",
  date: "Date",
  game: "Game number",
  score: "A game’s score",
  marks: "Marks",
  frame: "One frame",
  ball: "One ball",
  "frame-number": "Frame number",
  "ball-number": "Ball number",
  running: "Running total",
  total: "Total of the marks",
  leave: "Pins left standing",
  split: "Split or not",
  series: "Series",
  handicap: "Handicap",
  "handicap-total": "Total with handicap",
  average: "Average",
  blind: "Absent or not",
  kind: "No-tap or Baker",
  ignore: "Leave out",
} as const;

export type ChosenRole = keyof typeof COLUMN_ROLES;

/** The choices that are about one text, and do not hold for another. */
const Reading = v.object({
  from: v.picklist(["auto", "marks", "rolls"]),
  columns: v.record(v.string(), v.picklist(Object.keys(COLUMN_ROLES) as ChosenRole[])),
  layout: v.string(),
  name: v.string(),
  allBy: v.string(),
  encoding: v.string(),
  hidden: v.boolean(),
  recompute: v.boolean(),
  isOwnRecap: v.boolean(),
  dateOrder: v.picklist(["dmy", "mdy"]),
  year: whole(9999),
  since: v.pipe(v.string(), v.isoDate()),
  until: v.pipe(v.string(), v.isoDate()),
});

/** A league's own rules. */
const League = v.object({
  scoring: v.picklist(["traditional", "current-frame"]),
  noTap: v.picklist([7, 8, 9]),
  basis: whole(300),
  percent: v.pipe(v.number(), v.minValue(0), v.maxValue(100)),
  maxHandicap: whole(300),
  negativeHandicap: v.boolean(),
  aliases: v.record(v.string(), v.string()),
  by: v.picklist(["date", "month", "team", "source"]),
});

export const Sheet = v.object({
  text: v.pipe(v.string(), v.maxLength(LONGEST_TEXT)),
  options: v.partial(v.object({ ...Reading.entries, ...League.entries })),
  /** The name that the user gave it, if any. */
  title: v.optional(v.string(), ""),
  /** The file that it was opened from. Its bytes are stored apart, under `id`. */
  file: v.nullish(
    v.object({ id: v.string(), name: v.string(), isWorkbook: v.boolean(), isEdited: v.boolean() }),
    null,
  ),
  /** The ids of the other sheets that its statistics count. */
  with: v.optional(v.array(v.string()), []),
  isLive: v.optional(v.boolean(), false),
  /** The card of each ball of a live game, as they were entered. */
  order: v.optional(v.array(whole(2 ** 31)), []),
});
export type Sheet = v.InferOutput<typeof Sheet>;

/** What a link holds, and what the first version of the page stored. */
export const Version1 = v.object({ version: v.literal(1), ...v.pick(Sheet, ["text", "options"]).entries });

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
  return { ...rest, order: [], file: null, options: v.parse(v.partial(League), rest.options) };
}

export function isSame(one: Sheet, other: Sheet): boolean {
  const gist = ({ text, options }: Sheet): string =>
    JSON.stringify([text, v.parse(Sheet.entries.options, options)]);
  return gist(one) === gist(other);
}

export function titleOf({ title, file, text }: Sheet): string {
  const lines = text
    .slice(0, 400)
    .split("\n")
    .filter((line) => /^(?!# ).*\p{L}/u.test(line));
  const names = lines.map((line) => /^(.*?): ?(?!\d\d\])/.exec(line)?.[1]).filter(Boolean);
  const start = names.length > 0 ? [...new Set(names)].join(", ") : lines[0];
  return (
    title.trim() || file?.name || start?.trim().slice(0, 40) || (text.trim() ? "Untitled sheet" : "New sheet")
  );
}
