// All that the page knows. The text is the one sheet, and every panel is a view of it.

import { type ReadonlySignal, computed, effect, signal } from "@preact/signals";
import type { Options } from "../package/records";
import { type Sheet, ask } from "./library";
import type { Protocol } from "./protocol";

export type Tab = "cards" | "keypad" | "statistics" | "convert" | "reading";

export interface OpenFile {
  name: string;
  bytes: Uint8Array;
  text: string;
  isWorkbook: boolean;
}

export const CARDS_A_PAGE = 24;

/** The editor writes this. Change the text through `editor.ts`, so that it can be undone. */
export const text = signal("");
export const options = signal<Options>({});
export const lastFile = signal<OpenFile | null>(null);
export const tab = signal<Tab>("cards");
export const shown = signal({ start: 0, count: CARDS_A_PAGE, onlyFaults: false });
export const notice = signal<{ words: string; isFault?: boolean; canUndo?: boolean } | null>(null);

export const isEmpty = computed(() => text.value.trim() === "");

/** The file, for as long as the text is still what it held. */
export const file = computed(() => (lastFile.value?.text === text.value ? lastFile.value : null));

/** A workbook knows more than its text shows, such as which cells are numbers. */
export const sheet = computed<Sheet>(() => ({
  text: text.value,
  options: options.value,
  file: file.value?.isWorkbook ? file.value.bytes : undefined,
}));

export function setOptions(changed: Options): void {
  options.value = { ...options.value, ...changed };
}

export function complain(about: string, error: unknown): void {
  notice.value = { words: `${about} ${error instanceof Error ? error.message : ""}`, isFault: true };
}

/** An answer, and the text that it is about. */
export interface Live<T> {
  answer: T;
  text: string;
}

/** The answer for the sheet as it changes, while `fields` gives any. Changes during a request make one more. */
export function live<K extends keyof Protocol>(
  what: K,
  fields: () => Protocol[K][0] | null,
  source: () => Sheet = () => sheet.value,
): ReadonlySignal<Live<Protocol[K][1]> | null> {
  const result = signal<Live<Protocol[K][1]> | null>(null);
  let next: [Protocol[K][0], Sheet] | null = null;
  let isBusy = false;
  async function work(): Promise<void> {
    for (isBusy = true; next;) {
      const [own, about] = next;
      next = null;
      try {
        result.value = { answer: await ask(what, own, about), text: about.text };
      } catch (error) {
        result.value = null;
        complain("The sheet could not be read.", error);
      }
    }
    isBusy = false;
  }
  effect(() => {
    const own = fields();
    if (own) next = [own, source()];
    else result.value = null;
    if (!isBusy) void work();
  });
  return result;
}

// Good news goes away by itself.
effect(() => {
  const timer =
    notice.value && !notice.value.isFault ? setTimeout(() => (notice.value = null), 8000) : undefined;
  return () => clearTimeout(timer);
});

export const report = live("report", () => shown.value);
