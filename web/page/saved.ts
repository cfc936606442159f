// Work that outlasts the page: in the browser's storage, and in a link. `docs/page.md` gives both formats.

import { batch, effect, signal } from "@preact/signals";
import * as v from "valibot";
import { LONGEST_TEXT, begin, replaceAll } from "./editor";
import { isEmpty, notice, options, text } from "./state";

const KEY = "tenpin.v1";
const PREFIX = "#v1=";

const whole = (most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(most));
const Work = v.object({
  version: v.literal(1),
  text: v.pipe(v.string(), v.maxLength(LONGEST_TEXT)),
  options: v.partial(
    v.object({
      scoring: v.picklist(["traditional", "current-frame"]),
      from: v.picklist(["auto", "marks", "rolls"]),
      columns: v.record(
        v.string(),
        v.picklist(["name", "marks", "total", "handicap", "series", "date", "team", "ignore"]),
      ),
      layout: v.string(),
      name: v.string(),
      basis: whole(300),
      percent: v.pipe(v.number(), v.minValue(0), v.maxValue(100)),
      maxHandicap: whole(300),
      negativeHandicap: v.boolean(),
      recompute: v.boolean(),
      isOwnRecap: v.boolean(),
      aliases: v.record(v.string(), v.string()),
    }),
  ),
});
type Work = v.InferOutput<typeof Work>;

/** The user's own work, set aside while the page shows a link's. Nothing is saved meanwhile. */
export const setAside = signal<Work | null>(null);

function current(): Work {
  return v.parse(Work, { version: 1, text: text.value, options: options.value });
}

function show(work: Work): void {
  batch(() => {
    replaceAll(work.text);
    options.value = work.options;
  });
}

let isUnsaved = false;

function save(): void {
  if (!isUnsaved || setAside.value) return;
  isUnsaved = false;
  try {
    localStorage.setItem(KEY, JSON.stringify(current()));
  } catch {
    notice.value = {
      words: "This browser will not keep the sheet, so download it before you leave.",
      isFault: true,
    };
  }
}

export async function link(): Promise<string> {
  const packed = new Blob([JSON.stringify(current())]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return (
    location.href.replace(/#.*/, "") +
    PREFIX +
    base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")
  );
}

async function unpack(fragment: string): Promise<Work> {
  const bytes = Uint8Array.from(atob(fragment.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
    byte.charCodeAt(0),
  );
  // A short link can unpack to gigabytes.
  let room = 2 * LONGEST_TEXT;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, next) => ((room -= chunk.length) < 0 ? next.error() : next.enqueue(chunk)),
  });
  const unpacked = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(bounded);
  return v.parse(Work, await new Response(unpacked).json());
}

async function openLink(): Promise<void> {
  if (!/^#v\d+=/.test(location.hash)) return;
  const isKnown = location.hash.startsWith(PREFIX);
  const work = isKnown ? await unpack(location.hash.slice(PREFIX.length)).catch(() => null) : null;
  if (!work) {
    const why = isKnown ? "is damaged or was cut short" : "is from a later version of this page";
    notice.value = { words: `This link ${why}, so it was not opened.`, isFault: true };
    return;
  }
  save();
  const isOwn = isEmpty.value || JSON.stringify(work) === JSON.stringify(current());
  setAside.value ??= isOwn ? null : current();
  show(work);
  if (!setAside.value) leaveLink("keep");
}

/** Keeps the link's sheet in place of the user's own, or goes back to that. */
export function leaveLink(choice: "keep" | "return"): void {
  if (choice === "return" && setAside.value) show(setAside.value);
  setAside.value = null;
  history.replaceState(null, "", location.href.replace(/#.*/, ""));
  save();
}

function stored(): Work | null {
  try {
    return v.parse(Work, JSON.parse(localStorage.getItem(KEY) ?? ""));
  } catch {
    return null;
  }
}

/** Brings back saved work, opens any link, and saves from then on. */
export function keepWork(): void {
  const work = stored();
  batch(() => {
    begin(work?.text ?? "");
    options.value = work?.options ?? {};
  });
  let last = [text.value, options.value];
  effect(() => {
    isUnsaved ||= text.value !== last[0] || options.value !== last[1];
    last = [text.value, options.value];
    const timer = setTimeout(save, 200);
    return () => clearTimeout(timer);
  });
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
  addEventListener("hashchange", () => void openLink());
  void openLink();
}
