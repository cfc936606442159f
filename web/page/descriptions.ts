// Edits to the description of a table, and where one is kept.

import type { Column, ColumnRole, Table } from "./protocol";

/** Stands for the role `score` in a column that is headed by its bowler's name. */
export const HEADED_BY_BOWLER = "bowler-score";

export type RoleChoice = ColumnRole | typeof HEADED_BY_BOWLER;

export function choiceOf({ role, name, header }: Column): RoleChoice {
  return role === "score" && name && name === header ? HEADED_BY_BOWLER : role;
}

export function hasHeader({ columns }: Table): boolean {
  return columns.some(({ header }) => header);
}

/** Whether two descriptions are of the same table, whatever roles they give. */
export function isSameTable(one: Table, other: Table): boolean {
  if (!hasHeader(one)) return !hasHeader(other) && one.columns.length === other.columns.length;
  const headers = ({ columns }: Table): string =>
    columns
      .map(({ header }) => (header ?? "").toLowerCase().replace(/\s/g, ""))
      .join("\t")
      .trim();
  return headers(one) === headers(other);
}

/** What was guessed about a column with its old role, such as its frame, no longer holds. */
export function withRole(table: Table, nth: number, choice: RoleChoice): Table {
  const isHeaded = hasHeader(table);
  const columns = table.columns.map((column, place): Column => {
    const header = isHeaded ? (column.header ?? "") : undefined;
    if (place !== nth) return { ...column, header };
    return choice === HEADED_BY_BOWLER ? { header, role: "score", name: header } : { header, role: choice };
  });
  return { ...table, columns };
}

function isSameText(one: string, other: string): boolean {
  return one.trim().toLowerCase() === other.trim().toLowerCase();
}

export function isSkipped(table: Table, cells: string[]): boolean {
  return (table["skip-rows"] ?? []).some((text) => cells.some((cell) => isSameText(cell, text)));
}

/**
 * The text by which a row can be left out: a cell with letters, which the fewest other rows have. A number would also
 * drop whoever bowls that score next week.
 */
export function labelOf(cells: string[], rows: string[][]): string | undefined {
  const rowsWith = (text: string): number =>
    rows.filter((row) => row.some((cell) => isSameText(cell, text))).length;
  const labels = cells.filter((cell) => /\p{L}{2}/u.test(cell));
  return labels.sort((a, b) => rowsWith(a) - rowsWith(b))[0];
}

export function withRowToggled(table: Table, cells: string[], label: string): Table {
  const texts = table["skip-rows"] ?? [];
  const others = texts.filter((text) => !cells.some((cell) => isSameText(cell, text)));
  return {
    ...withRole(table, -1, "ignore"),
    "skip-rows": others.length < texts.length ? others : [...texts, label],
  };
}

/** The pattern that fits next week's file too: `week*.csv` for `week3.csv`. */
export function filePattern(name: string): string {
  return name.replace(/(\.\w+)?$/, "*$1").replace(/[\d*?[\]]+/g, "*");
}

/** Whether it could give another sheet the wrong dates, which were read from a row above its headers. */
export function hasBorrowedDates({ columns }: Table): boolean {
  return columns.some(({ date, header }) => date && !header?.includes(date));
}

/** The range of scores that are common enough to be taken for one. */
const [LOW_SCORE, PERFECT_GAME] = [50, 300];

/** The names of the columns that are left out, although most of their rows could be a game's score. */
export function ignoredScores({ columns }: Table, rows: string[][]): string[] {
  const isScore = (cell = ""): boolean => Number(cell) >= LOW_SCORE && Number(cell) <= PERFECT_GAME;
  return columns.flatMap(({ role, header }, nth) => {
    const hasScores = 2 * rows.filter((cells) => isScore(cells[nth])).length > rows.length;
    return role === "ignore" && hasScores ? header || `Column ${nth + 1}` : [];
  });
}
