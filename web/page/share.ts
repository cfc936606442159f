// A sheet's bowling for somebody else, as a link or as a file.

import * as v from "valibot";
import { saveSheets } from "./backup";
import { fromBase64, toBase64 } from "./bytes";
import { copy } from "./files";
import { ask } from "./library";
import { BLANK, LONGEST_TEXT, type Sheet, Version1, afresh } from "./sheet";
import { addOrOpen, cameFrom, goBack } from "./shelf";
import { complain, input, notice, sheet, tab } from "./state";
import { newId } from "./store";
import { counted } from "./words";

const PREFIX = "#v1=";

/** A page that was opened from a file has no address to give, and its own would name the user's folders. */
export const hasAddress = location.protocol.startsWith("http");
export const isOnlyHere = !hasAddress || /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

/** What was read as bowling, and what the sender should know of that. */
async function bowling(): Promise<[Sheet, string]> {
  const own = sheet.value;
  const all = { ...own.options, since: undefined, until: undefined };
  const { text, whole, unread, refused } = await ask("share", {}, { ...input.value, options: all });
  if (!text.trim()) throw new Error("This sheet has no bowling that can be sent apart from the rest.");
  const { aliases = {}, ...options } = (whole ? own : afresh(own)).options;
  const named = Object.entries(aliases).filter(([name]) => text.includes(name));
  const holds = [
    whole
      ? "It holds only the bowling."
      : "It holds only a list of the games, with no written totals or sums.",
    refused > 0 && `That includes ${counted(refused, "game")} that cannot be scored, just as written.`,
    unread > 0 && `Left out: ${counted(unread, "line")} that could not be read.`,
  ];
  return [
    {
      ...BLANK,
      text,
      options: {
        ...options,
        encoding: undefined,
        hidden: undefined,
        aliases: named.length > 0 ? Object.fromEntries(named) : undefined,
      },
    },
    holds.filter(Boolean).join(" "),
  ];
}

async function linkTo({ text, options }: Sheet): Promise<string> {
  const packed = new Blob([JSON.stringify({ version: 1, text, options })])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const base64 = toBase64(new Uint8Array(await new Response(packed).arrayBuffer()));
  return (
    location.origin +
    location.pathname +
    PREFIX +
    base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")
  );
}

export async function copyLink(): Promise<void> {
  const made = bowling();
  const isCopied = copy(
    made.then(([own]) => linkTo(own)),
    "Link",
  );
  try {
    const [[, holds], isDone] = await Promise.all([made, isCopied]);
    if (isDone)
      notice.value = { words: `Link copied. ${holds}${isOnlyHere ? " It opens only on this device." : ""}` };
  } catch (error) {
    await isCopied;
    complain("No link was made.", error);
  }
}

export async function downloadToSend(): Promise<void> {
  try {
    const [own, holds] = await bowling();
    saveSheets("scoresheet.tenpin.json", [{ id: newId(), changed: Date.now(), sheet: own }]);
    notice.value = { words: `Downloaded scoresheet.tenpin.json, which opens in this page. ${holds}` };
  } catch (error) {
    complain("Nothing was downloaded.", error);
  }
}

async function unpack(fragment: string): Promise<Sheet> {
  // A short link can unpack to gigabytes.
  let room = 2 * LONGEST_TEXT;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, next) => ((room -= chunk.length) < 0 ? next.error() : next.enqueue(chunk)),
  });
  const unpacked = new Blob([fromBase64(fragment.replaceAll("-", "+").replaceAll("_", "/"))])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(bounded);
  const { text, options } = v.parse(Version1, await new Response(unpacked).json());
  return { ...BLANK, text, options };
}

async function openLink(): Promise<void> {
  if (!/^#v\d+=/.test(location.hash)) return;
  const isKnown = location.hash.startsWith(PREFIX);
  const own = isKnown ? await unpack(location.hash.slice(PREFIX.length)).catch(() => null) : null;
  history.replaceState(null, "", location.href.replace(/#.*/, ""));
  if (!own) {
    const why = isKnown ? "is damaged or was cut short" : "is from a later version of this page";
    complain(`This link ${why}, so it was not opened.`);
    return;
  }
  await addOrOpen(own);
  tab.value = "cards";
  if (cameFrom.value)
    notice.value = {
      words: "The link is now one of your sheets.",
      action: ["Back to mine", goBack],
      stays: true,
    };
}

export function openLinks(): void {
  addEventListener("hashchange", () => void openLink());
  void openLink();
}
