// The open sheet and those that go with it, as one season.

import { computed, effect, signal } from "@preact/signals";
import type { Input } from "./library";
import { titleOf } from "./sheet";
import { changes } from "./shelf";
import { input, sheet } from "./state";
import { read, readFile } from "./store";

interface Other {
  text: string;
  options: Input["options"];
  file?: number[];
}

const ids = computed(() => sheet.value.with.join());
const source = computed(() => titleOf(sheet.value));

/** Those of the other sheets that are still here. */
export const others = signal<Other[]>([]);

async function load(id: string): Promise<Other[]> {
  const own = read(id)?.sheet;
  if (!own) return [];
  const bytes = own.file?.isWorkbook && !own.file.isEdited ? await readFile(own.file.id) : undefined;
  return [{ text: own.text, options: { ...own.options, source: titleOf(own) }, file: bytes && [...bytes] }];
}

effect(() => {
  const [wanted, seen] = [ids.value, changes.value];
  if (!wanted && others.peek().length === 0) return;
  void Promise.all(wanted.split(",").map(load)).then((all) => {
    if (wanted === ids.peek() && seen === changes.peek()) others.value = all.flat();
  });
});

export const seasonInput = computed<Input>(() => ({
  ...input.value,
  options: { ...input.value.options, source: source.value, others: others.value },
}));
