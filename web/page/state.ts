// All that the page shows. Every panel is a view of the one sheet that is open.

import { type ReadonlySignal, type Signal, computed, effect, signal } from "@preact/signals";
import { type Input, ask } from "./library";
import type { Protocol } from "./protocol";
import { BLANK } from "./sheet";

export type Tab = "cards" | "keypad" | "statistics" | "convert" | "reading";

export const CARDS_A_PAGE = 24;

/** Only `editor.ts` writes this, so that every change can be undone. */
export const sheet = signal(BLANK);
/** Counts the times that it has become another sheet altogether. */
export const epoch = signal(0);
/** The bytes of its file, if it has one. */
export const fileBytes = signal<Uint8Array | undefined>(undefined);
export const tab = signal<Tab>("cards");

export interface Notice {
  words: string;
  isFault?: boolean;
  /** Good news goes away by itself, unless it stays. */
  stays?: boolean;
  action?: [label: string, act: () => void];
}
export const notice = signal<Notice | null>(null);

export const text = computed(() => sheet.value.text);
export const options = computed(() => sheet.value.options);
export const isEmpty = computed(() => text.value.trim() === "");

/** The file's bytes, for as long as the text is still what they held. */
export const unedited = computed(() => (sheet.value.file?.isEdited === false ? fileBytes.value : undefined));
const workbook = computed(() => (sheet.value.file?.isWorkbook ? unedited.value : undefined));

/** A workbook knows more than its text shows, such as which cells are numbers. */
export const input = computed<Input>(() => ({
  text: text.value,
  options: options.value,
  file: workbook.value,
}));

/** A place in a long list, which goes back to `first` for each new sheet. */
export function paging<T>(first: T): Signal<T> {
  const own = signal(first);
  epoch.subscribe(() => (own.value = first));
  return own;
}

export const shown = paging({ start: 0, count: CARDS_A_PAGE, onlyFaults: false });

export function complain(about: string, error?: unknown): void {
  notice.value = { words: `${about} ${error instanceof Error ? error.message : ""}`, isFault: true };
}

let queue = Promise.resolve();

/** A change that has to ask the library waits for the one before, however fast they are tapped. */
export function inTurn(step: () => Promise<void> | void): void {
  queue = queue.then(step).catch((error: unknown) => complain("The sheet was not changed.", error));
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
  source: ReadonlySignal<Input> = input,
): ReadonlySignal<Live<Protocol[K][1]> | null> {
  const result = signal<Live<Protocol[K][1]> | null>(null);
  let next: [Protocol[K][0], Input] | null = null;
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
    if (own) next = [own, source.value];
    else result.value = null;
    if (!isBusy) void work();
  });
  return result;
}

effect(() => {
  const timer =
    notice.value && !notice.value.isFault && !notice.value.stays
      ? setTimeout(() => (notice.value = null), 8000)
      : undefined;
  return () => clearTimeout(timer);
});

export const report = live("report", () => shown.value);
