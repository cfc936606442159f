// The page's own wording of what the library finds.

import type { Diagnostic, Fix, Problem, Report } from "./protocol";

export function counted(count: number, thing: string): string {
  return `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;
}

export function sentence(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1) + (/[.?]$/.test(words) ? "" : ".");
}

/** The local date, as `2026-03-10`. */
export function today(time = Date.now()): string {
  return new Date(time).toLocaleDateString("sv");
}

/** A date such as `2026-03-10` as the user would write it. Any other stays as it is. */
export function shortDate(date: string): string {
  const time = /^\d{4}-\d\d-\d\d$/.test(date) ? Date.parse(`${date}T12:00`) : NaN;
  return Number.isNaN(time) ? date : new Date(time).toLocaleDateString([], { dateStyle: "medium" });
}

/** The codes that a description of the table would put an end to. */
export const TABLE_CODES = ["unplaced-columns", "ambiguous-layout", "unread-column"];

/** What to do on the page, by code. It takes the place of the library's advice, which may be for the program. */
const ADVICE: Record<string, string> = {
  "ambiguous-layout": "Under Reading, say what each column holds.",
  "unplaced-columns": "Under Reading, say what each column holds.",
  "unread-column": "Under Reading, say what it holds.",
  "ambiguous-date": "Under League, say whether the day or the month comes first.",
  undated: "Add a date above those games. If only the year is missing, give it under League.",
  "unknown-bowler": "Under League, add the bowler, or add this as another name of a listed one.",
  "hidden-sheet": "If its games should count, choose that under Reading.",
  "assumed-encoding": "If names look wrong, choose the language of the file under Reading.",
  unmatched: "Check the bowler’s name and the date on both. Two names can be joined under Stats.",
  "no-teams": "Under League, give each bowler a team.",
};

/** What to do on the page, besides the library's advice. */
const MORE_ADVICE: Record<string, string> = {
  ambiguous: "Under Reading, you can say what `10` means.",
  "other-kind": "You can also choose no-tap under Scoring, at the top of the page.",
  "other-scoring": "You can change that under Scoring, at the top of the page.",
};

export function cause({ code, message }: Problem): string {
  // These begin with a name, which keeps its own capitals.
  const isNamed = ["wrong-sum", "wrong-score", "missing-score", "wrong-handicap"].includes(code);
  return isNamed ? `${message}.` : sentence(message);
}

export function advice({ code, help }: Pick<Problem, "code" | "help">): string {
  return ADVICE[code] ?? [help && sentence(help), MORE_ADVICE[code]].filter(Boolean).join(" ");
}

/** A note or a fault as sentences. `sheet` is the name of its sheet, if that could be one of several. */
export function inWords(note: Diagnostic, sheet?: string): string {
  const place = note.cell ?? (note.line === null ? "" : `line ${note.line}`);
  const where = [sheet, place].filter(Boolean).join(", ");
  const parts = [`${note.message}${where && ` (${where})`}`, note.detail, advice(note)];
  return parts.flatMap((part) => (part ? sentence(part) : [])).join(" ");
}

const MOST_FRAMES_NAMED = 3;

export function fixLabel(fix: Fix): string {
  if ("frames" in fix) {
    const frames = fix.frames
      .slice(0, MOST_FRAMES_NAMED)
      .map(([frame, marks]) => `frame ${frame} to ${marks}`);
    return `Change ${frames.join(" and ")}${fix.frames.length > MOST_FRAMES_NAMED ? "…" : ""}`;
  }
  const more = fix.edits.length - 1;
  return `Correct ${fix.changes[0] ?? ""}${more > 0 ? `, and ${more} more` : ""}`;
}

export function whatWasCorrected({ corrections, doubtful, changed, left }: Report): string {
  const listed = (some: string[], count: number): string =>
    `${some.join(", ")}${count > some.length ? `, and ${count - some.length} more` : ""}.`;
  const sure =
    corrections.length > 0 ? `Changed: ${listed(changed, corrections.length)}` : "No figure was changed.";
  return doubtful > 0
    ? `${sure} Not changed: ${listed(left, doubtful)} Another figure may be wrong instead.`
    : sure;
}
