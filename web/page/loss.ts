// Notices when edits take away enough of a sheet to hold a game, so that the sheet can be kept as it was.

import type { Sheet } from "./sheet";

/** The fewest characters that could be somebody's game, as in `Bo: 150`. Less is taken for a typo. */
const SHORTEST_GAME = 6;

/** The one stretch of `before` that differs from `after`, and what stands in its place. */
export function difference(before: string, after: string): { from: number; to: number; insert: string } {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (start + end < most && before[before.length - 1 - end] === after[after.length - 1 - end]) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

/** How many characters went and came, in words that are on only one side. `_` is the keypad's padding. */
function charactersChanged(before: string, after: string): { removed: number; added: number } {
  const { from, to, insert } = difference(before, after);
  const balance = new Map<string, number>();
  const tally = (text: string, sign: number): void => {
    for (const word of text.split(/[\s_,;]+/)) balance.set(word, (balance.get(word) ?? 0) + sign);
  };
  tally(before.slice(from, to), 1);
  tally(insert, -1);
  let [removed, added] = [0, 0];
  for (const [word, count] of balance) {
    removed += Math.max(0, count) * word.length;
    added += Math.max(0, -count) * word.length;
  }
  return { removed, added };
}

/** Follows one sheet. A run of edits that only take away, such as many undos, counts as one. */
export class LossWatch {
  private run: { start: Sheet; removed: number } | null = null;

  /** Gives the sheet as it was before this run of edits, at the edit that makes the loss large enough. */
  note(before: Sheet, after: Sheet, isReplaced = false): Sheet | null {
    if (before.text === after.text) return null;
    // Another week's sheet may have nearly all of the same words.
    const { removed, added } = isReplaced
      ? { removed: before.text.trim().length, added: after.text.length }
      : charactersChanged(before.text, after.text);
    const run = this.run ?? { start: before, removed: 0 };
    const wasKept = run.removed >= SHORTEST_GAME;
    run.removed += removed;
    // Whatever is typed is not in the copy that the run would keep.
    this.run = added > 0 ? null : run;
    return !wasKept && run.removed >= SHORTEST_GAME ? run.start : null;
  }
}
