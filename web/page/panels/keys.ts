// What the keypad and a real keyboard do to the sheet. The library decides what each key means, and whose turn it is.

import { computed, signal } from "@preact/signals";
import { change } from "../editor";
import { ask } from "../library";
import type { Cursor, Pad, Step } from "../protocol";
import type { Sheet } from "../sheet";
import { complain, inTurn, input, live, notice, sheet, tab } from "../state";

/** The box that was tapped, and a ring that waits for its count. They lapse if anything else changes the sheet. */
const chosen = signal<{ on: Sheet; cursor: Cursor | null; isRinged: boolean } | null>(null);

export const pad = computed((): Pad => {
  const { cursor = null, isRinged = false } = chosen.value?.on === sheet.value ? chosen.value : {};
  return { cursor, isRinged, isLive: sheet.value.isLive, order: sheet.value.order };
});

export const grid = live("grid", () => (tab.value === "keypad" ? { pad: pad.value } : null));

async function take(step: Step): Promise<boolean> {
  const before = sheet.value;
  const pressed = await ask("press", { pad: pad.value, step }, input.value);
  if (sheet.value !== before) return take(step);
  if ("refused" in pressed) {
    complain(pressed.refused);
    return false;
  }
  const { cursor, isRinged, order } = pressed.pad;
  notice.value = null;
  if (pressed.edits.length > 0) change(pressed.edits, { order });
  chosen.value = { on: sheet.value, cursor, isRinged };
  return true;
}

export function act(step: Step, then?: () => void): void {
  inTurn(async () => {
    if (await take(step)) then?.();
  });
}

export function press(key: string): void {
  act({ key });
}

export function moveTo(cursor: Cursor | null): void {
  inTurn(() => void (chosen.value = { on: sheet.value, cursor, isRinged: false }));
}

function step(frames: number, rows: number): void {
  inTurn(async () => {
    const { cursor, rows: cards } = await ask("grid", { pad: pad.value }, input.value);
    const { card = cards.at(-1)?.index ?? 0, frame = 9, isTotal = false } = cursor ?? {};
    const row = Math.max(0, 2 * card + Number(isTotal) + rows * (sheet.value.isLive ? 2 : 1));
    const next = { card: row >> 1, frame: Math.max(0, frame + frames), ball: 0, isTotal: row % 2 === 1 };
    chosen.value = { on: sheet.value, cursor: next, isRinged: false };
  });
}

const KEYS: Record<string, () => void> = {
  Backspace: () => press("back"),
  Delete: () => press("back"),
  S: () => press("split"),
  ArrowRight: () => press("next"),
  ArrowLeft: () => step(-1, 0),
  ArrowUp: () => step(0, -1),
  ArrowDown: () => step(0, 1),
};

export function onKeyDown(event: KeyboardEvent): void {
  const isTyping =
    event.target instanceof Element && event.target.closest("input[type=text], select, .cm-editor");
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const own = KEYS[key] ?? (/^[0-9XF/?-]$/.test(key) ? (): void => press(key) : null);
  if (!own || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  own();
}
