// All that the page shows. Every panel is a view of the sheet that is open, and of its league.

import { type Signal, computed, effect, signal } from "@preact/signals";
import { NO_LEAGUE } from "./league";
import { BLANK, isBlank } from "./sheet";

export type Tab = "cards" | "keypad" | "statistics" | "league" | "convert" | "reading";

export const CARDS_A_PAGE = 24;

/** Good news goes away after this long, unless it stays. */
const NOTICE_MS = 8000;

/** Only `editor.ts` writes these two, so that every change can be undone. */
export const sheet = signal(BLANK);
export const league = signal(NO_LEAGUE);
/** Counts the times that the sheet has become another altogether. */
export const epoch = signal(0);
export const tab = signal<Tab>("cards");

export interface Notice {
  words: string;
  isFault?: boolean;
  stays?: boolean;
  action?: [label: string, act: () => void];
}
export const notice = signal<Notice | null>(null);

export const text = computed(() => sheet.value.text);
export const options = computed(() => sheet.value.options);
export const settings = computed(() => league.value.settings);
export const isEmpty = computed(() => isBlank(sheet.value));

/** A value, such as a place in a long list, that goes back to `first` for each new sheet. */
export function perSheet<T>(first: T): Signal<T> {
  const value = signal(first);
  epoch.subscribe(() => (value.value = first));
  return value;
}

export const shown = perSheet({ start: 0, count: CARDS_A_PAGE, onlyFaults: false });

/** Whether the statistics and the print leave out the league's other sheets. */
export const isOnlyThisSheet = perSheet(false);

export function complain(about: string, error?: unknown): void {
  notice.value = { words: `${about} ${error instanceof Error ? error.message : ""}`, isFault: true };
}

let queue = Promise.resolve();

/** A change that has to ask the library waits for the one before, however fast they are tapped. */
export function inTurn(step: () => Promise<void> | void): void {
  queue = queue.then(step).catch((error: unknown) => complain("Nothing was changed.", error));
}

effect(() => {
  if (!notice.value || notice.value.isFault || notice.value.stays) return;
  const timer = setTimeout(() => (notice.value = null), NOTICE_MS);
  return () => clearTimeout(timer);
});
