// What the keypad and a real keyboard do to the sheet. The library decides what each key means.

import { batch, signal } from "@preact/signals";
import { change } from "../editor";
import { type Sheet, ask } from "../library";
import type { Cursor } from "../protocol";
import { complain, live, notice, options, tab, text } from "../state";

/** The box that was asked for. With none, it is that of the bowler who is up. */
export const cursor = signal<Cursor | null>(null);
export const takesTurns = signal(false);

const asText = (): Sheet => ({ text: text.value, options: options.value });
export const grid = live("grid", () => (tab.value === "keypad" ? { cursor: cursor.value } : null), asText);

let queue = Promise.resolve();

/** A step waits for the one before, however fast they are tapped. */
function inTurn(step: () => Promise<void> | void): void {
  queue = queue.then(step).catch((error: unknown) => complain("The sheet was not changed.", error));
}

export function press(key: string): void {
  inTurn(async () => {
    const about = asText();
    const pressed = await ask("press", { cursor: cursor.value, key, takesTurns: takesTurns.value }, about);
    if (!pressed || about.text !== text.value) {
      notice.value = {
        words: "That box cannot be changed from here. Change it in the text above.",
        isFault: true,
      };
      return;
    }
    batch(() => {
      change(pressed.edits);
      cursor.value = pressed.cursor;
    });
  });
}

export function moveTo(box: Cursor | null): void {
  inTurn(() => void (cursor.value = box));
}

export function addBowler(name: string): void {
  inTurn(async () => {
    const before = await ask("grid", { cursor: null }, asText());
    const end = text.value.length;
    const label = name.replace(/[:#\s]+/g, " ").trim() || `Player ${before.count + 1}`;
    batch(() => {
      change([
        { from: end, to: end, insert: `${end === 0 || text.value.endsWith("\n") ? "" : "\n"}${label}:\n` },
      ]);
      if (!takesTurns.value) cursor.value = null;
    });
  });
}

function step(frames: number, rows: number): void {
  inTurn(async () => {
    const { card, frame, isTotal } = (await ask("grid", { cursor: cursor.value }, asText())).cursor;
    const row = Math.max(0, 2 * card + Number(isTotal) + rows);
    cursor.value = { card: row >> 1, frame: Math.max(0, frame + frames), ball: 0, isTotal: row % 2 === 1 };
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
  const act = KEYS[key] ?? (/^[0-9XF/?-]$/.test(key) ? (): void => press(key) : null);
  if (!act || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
}
