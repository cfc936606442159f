// The page's own wording of what the library finds.

import type { Fix, Problem, Report } from "./protocol";

export function counted(count: number, thing: string): string {
  return `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;
}

export function sentence(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1) + (/[.?]$/.test(words) ? "" : ".");
}

const ADVICE: Record<string, string> = {
  ambiguous: "Under Reading, you can say whether numbers are marks or pins.",
  "ambiguous-layout": "Under Reading, you can say what each column holds.",
  "unplaced-columns": "Under Reading, you can say what each column holds.",
  "other-kind": "You can also choose no-tap for the whole sheet, at the top of the page.",
  "other-scoring": "You can change the way of scoring at the top of the page.",
};

export function cause({ code, message }: Problem): string {
  // These begin with a name, which keeps its own capitals.
  const isNamed = ["wrong-sum", "wrong-score", "missing-score", "wrong-handicap"].includes(code);
  return isNamed ? `${message}.` : sentence(message);
}

export function advice({ code, help }: Problem): string {
  return [help && sentence(help), ADVICE[code]].filter(Boolean).join(" ");
}

export function fixLabel(fix: Fix): string {
  if ("frames" in fix) {
    const frames = fix.frames.slice(0, 3).map(([frame, marks]) => `frame ${frame} to ${marks}`);
    return `Change ${frames.join(", ")}${fix.frames.length > 3 ? "…" : ""}`;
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
    ? `${sure} Left, since something else could be at fault: ${listed(left, doubtful)}`
    : sure;
}
