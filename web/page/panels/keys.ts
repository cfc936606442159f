// What the keypad and a real keyboard do to the sheet. The library decides what each key means, and whose turn it is.

import { computed, signal } from "@preact/signals";
import { change } from "../editor";
import { live, sheetJob } from "../jobs";
import { rulesOf } from "../league";
import { library } from "../library";
import type { Cursor, Grid, Key, Pad, Step } from "../protocol";
import type { Rest, Sheet } from "../sheet";
import { openSheet } from "../shelf";
import { complain, inTurn, isEmpty, league, notice, perSheet, sheet, tab } from "../state";
import { shortDate, today } from "../words";

/** A night may go on past midnight, but has no break as long as this. */
const LONGEST_BREAK_MS = 6 * 60 * 60 * 1000;

/** The box that was tapped or corrected, and a ring that waits for its count. They lapse if anything else changes the sheet. */
const chosen = signal<({ on: Sheet } & Partial<Pick<Pad, "cursor" | "corrected" | "isRinged">>) | null>(null);

/** The earlier game that was opened. */
export const chosenRound = perSheet<number | null>(null);

/** The date that was typed before the first bowler, if it is not today's. It is empty for no date. */
export const firstDate = perSheet<string | null>(null);

export const pad = computed((): Pad => {
  const {
    cursor = null,
    corrected = null,
    isRinged = false,
  } = chosen.value?.on === sheet.value ? chosen.value : {};
  const { isLive, order } = sheet.value;
  return {
    cursor,
    corrected,
    isRinged,
    isLive,
    order,
    round: isLive ? chosenRound.value : null,
    newDate: null,
  };
});

export const grid = live("grid", () => (tab.value === "keypad" ? { pad: pad.value } : null));

function isAfterBreak(): boolean {
  const { changed } = openSheet.value;
  return changed > 0 && Date.now() - changed > LONGEST_BREAK_MS;
}

/** Whether the last live game is from an earlier night than this one. */
export function isOldNight({ games }: Grid): boolean {
  const last = games.at(-1);
  if (!last) return false;
  const date = last[1] ?? "";
  return /^\d{4}-\d\d-\d\d$/.test(date) ? date < today(Date.now() - LONGEST_BREAK_MS) : isAfterBreak();
}

/**
 * A sheet that the keypad keeps has its rules in its text, so that no later choice changes a finished game.
 * This writes any that are not the usual ones, and gives what the sheet must say of itself from then on.
 */
function writeRulesDown(): Partial<Rest> {
  const { isLive, hasOwnRules, options, text } = sheet.value;
  const { scoring, noTap } = rulesOf(sheet.value, league.value);
  const overrulesText = scoring && /^#? *scoring:/im.test(text);
  if (!(isLive || hasOwnRules || isEmpty.value) || overrulesText) return {};
  const parts = { hasOwnRules: true, options: { ...options, scoring: undefined, noTap: undefined } };
  const insert =
    (scoring === "current-frame" ? `# scoring: ${scoring}\n` : "") + (noTap ? `# no-tap: ${noTap}\n` : "");
  if (insert || scoring) {
    const wasChosen = chosen.value?.on === sheet.value ? chosen.value : null;
    change(insert ? [{ from: 0, to: 0, insert }] : [], { ...parts, order: sheet.value.order });
    chosen.value = wasChosen && { ...wasChosen, on: sheet.value };
  }
  return { hasOwnRules: true };
}

function dateOfNewCard(): string | null {
  if (!sheet.value.text.includes("# keypad:")) return (firstDate.value ?? today()) || null;
  return isAfterBreak() ? today() : null;
}

async function take(step: Step): Promise<boolean> {
  const parts = writeRulesDown();
  const before = sheet.value;
  const asked = { ...pad.value, newDate: dateOfNewCard() };
  const pressed = await library.ask("press", { pad: asked, step }, sheetJob.value);
  if (sheet.value !== before) return take(step);
  if ("refused" in pressed) {
    complain(pressed.refused);
    return false;
  }
  const { cursor, corrected, isRinged, order, round } = pressed.pad;
  notice.value = null;
  if (pressed.edits.length > 0) change(pressed.edits, { ...parts, order });
  chosen.value = { on: sheet.value, cursor, corrected, isRinged };
  chosenRound.value = round;
  return true;
}

/** Whether a step carries the bowling on, as opposed to correcting it. */
function isNewBowling(step: Step): boolean {
  if (typeof step === "string" || pad.value.cursor || pad.value.round !== null) return false;
  return "key" in step ? step.key !== "erase" : "standing" in step || "add" in step || "addTeam" in step;
}

/** A ball that is bowled a week later must not go into the old night. Returns whether a new one was begun. */
async function beginNightIfDue(step: Step): Promise<boolean> {
  if (!sheet.value.isLive || !isAfterBreak() || !isNewBowling(step)) return false;
  const shown = await library.ask("grid", { pad: pad.value }, sheetJob.value);
  return isOldNight(shown) && take({ newNight: today() });
}

export function act(step: Step, then?: () => void): void {
  inTurn(async () => {
    const isNewNight = await beginNightIfDue(step);
    if (await take(step)) then?.();
    if (isNewNight) notice.value ??= { words: `Started a new night, dated ${shortDate(today())}.` };
  });
}

export function press(key: Key): void {
  act({ key });
}

export function moveTo(cursor: Pick<Cursor, "card" | "frame" | "ball" | "isTotal"> | null): void {
  const at = cursor && { ...cursor, isTyping: false, isRetyping: false };
  inTurn(() => void (chosen.value = { on: sheet.value, cursor: at, isRinged: false }));
}

export function showRound(round: number | null): void {
  moveTo(null);
  inTurn(() => void (chosenRound.value = round));
}

/** Each paper card is two rows, its balls and its totals. A live game's cursor stays among the cards that are shown. */
function step(frames: number, rows: number): void {
  inTurn(async () => {
    const { cursor, rows: cards } = await library.ask("grid", { pad: pad.value }, sheetJob.value);
    const [first, last] = [cards[0]?.index ?? 0, cards.at(-1)?.index ?? 0];
    const { card = last, frame = 9, isTotal = false } = cursor ?? {};
    const row = Math.max(0, 2 * card + Number(isTotal) + rows);
    const place = sheet.value.isLive
      ? { card: Math.min(last, Math.max(first, card + rows)), isTotal: false }
      : { card: row >> 1, isTotal: row % 2 === 1 };
    const next = {
      ...place,
      frame: Math.max(0, frame + frames),
      ball: 0,
      isTyping: false,
      isRetyping: false,
    };
    chosen.value = { on: sheet.value, cursor: next, isRinged: false };
  });
}

const KEYS: Record<string, () => void> = {
  Backspace: () => press("erase"),
  Delete: () => press("erase"),
  S: () => press("split"),
  ArrowRight: () => press("nextBox"),
  ArrowLeft: () => step(-1, 0),
  ArrowUp: () => step(0, -1),
  ArrowDown: () => step(0, 1),
};

export function onKeyDown(event: KeyboardEvent): void {
  const isTyping =
    event.target instanceof Element &&
    event.target.closest("input:not([type=checkbox]), textarea, select, .cm-editor");
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const action = KEYS[key] ?? (/^[0-9XF/?-]$/.test(key) ? (): void => press({ symbol: key }) : null);
  if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}
