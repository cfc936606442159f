// A sheet's bowling for somebody else, as a link or as a file.

import * as v from "valibot";
import { fromBase64, toBase64 } from "./bytes";
import { Linked, type StoredSheet, asFormat2, fromFormat2 } from "./formats";
import { sheetJob } from "./jobs";
import { isAlone, rulesOf, usableSettings } from "./league";
import { library } from "./library";
import type { Shared } from "./protocol";
import { LONGEST_TEXT, isSame } from "./sheet";
import { add, allSheets, cameFrom, goBack, visit } from "./shelf";
import { complain, league, notice, sheet, tab } from "./state";
import { newId, write } from "./store";
import { counted } from "./words";

/** A page that was opened from a file has no address to give, and its own would name the user's folders. */
export const hasAddress = location.protocol.startsWith("http");
export const isOnlyHere = !hasAddress || /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

/** What would be sent, and what the sender should know of that. */
export interface Parcel {
  content: Linked;
  link: string;
  about: string;
}

/** The league's other names for the bowlers who are in `text`. */
function aliasesIn(text: string): Record<string, string> | undefined {
  const listed = (league.value.settings.bowler ?? []).flatMap(({ name, aliases = [] }) =>
    aliases.map((alias): [string, string] => [alias, name]),
  );
  const named = [...listed, ...Object.entries(league.value.aliases ?? {})].filter(([name]) =>
    text.includes(name),
  );
  return named.length > 0 ? Object.fromEntries(named) : undefined;
}

/** The options with which the text gives the same results for somebody who has no such league. */
function optionsFor({ text, whole, tables }: Shared): Linked["options"] {
  const settings = usableSettings(league.value);
  const { basis, percent, max, negative } = settings.handicap ?? {};
  const rule = { basis, percent, maxHandicap: max, negativeHandicap: negative };
  if (!whole) return rule;
  return {
    ...rule,
    dateOrder: settings["date-order"],
    year: settings.year,
    allBy: settings["all-by"],
    ...(JSON.parse(JSON.stringify(sheet.value.options)) as Linked["options"]),
    ...rulesOf(sheet.value, league.value),
    encoding: undefined,
    hidden: undefined,
    tables: tables.length > 0 ? tables : undefined,
    aliases: aliasesIn(text),
  };
}

async function linkTo(content: Linked): Promise<string> {
  const packed = new Blob([JSON.stringify(content)]).stream().pipeThrough(new CompressionStream("deflate"));
  const base64 = toBase64(new Uint8Array(await new Response(packed).arrayBuffer()));
  const fragment = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.origin}${location.pathname}#v${content.version}=${fragment}`;
}

export async function makeParcel(): Promise<Parcel> {
  const shared = await library.ask("share", {}, sheetJob.value);
  const { text, whole, unread, refused } = shared;
  if (!text.trim())
    throw new Error("This sheet has no games that can be sent apart from the rest of its text.");
  const options = optionsFor(shared);
  // A page that knows only version 1 would ignore a description, and read the table wrongly.
  const content: Linked = { version: options.tables ? 3 : 1, text, options };
  const about = [
    whole
      ? "It holds only the bowling."
      : "It holds only a list of the games, with no written totals or sums.",
    refused > 0 && `That includes ${counted(refused, "game")} that cannot be scored, just as written.`,
    unread > 0 && `Left out: ${counted(unread, "line")} that could not be read.`,
  ];
  return { content, link: hasAddress ? await linkTo(content) : "", about: about.filter(Boolean).join(" ") };
}

async function unpack(fragment: string): Promise<Linked> {
  // A short link can unpack to gigabytes.
  let room = 2 * LONGEST_TEXT;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, next) => ((room -= chunk.length) < 0 ? next.error() : next.enqueue(chunk)),
  });
  const unpacked = new Blob([fromBase64(fragment.replaceAll("-", "+").replaceAll("_", "/"))])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(bounded);
  return v.parse(Linked, await new Response(unpacked).json());
}

/** Opens somebody else's sheet, or an example. It is in no league, so that it changes nobody's average. */
export function openAlone(content: Linked): void {
  const { sheets, leagues } = fromFormat2([asFormat2(content, newId())]);
  for (const one of sheets) {
    const isItsTwin = (other: StoredSheet): boolean =>
      isSame(other.sheet, one.sheet) && other.leagues.every(isAlone);
    const twin = allSheets.value.find(isItsTwin);
    if (twin && leagues.length === 0) visit(twin);
    else {
      leagues.forEach(write);
      add(one.sheet, one.leagues[0], one.id);
    }
  }
}

async function openLink(): Promise<void> {
  const [prefix, version] = /^#v(\d+)=/.exec(location.hash) ?? [];
  if (!prefix) return;
  const isKnown = version === "1" || version === "3";
  const content = isKnown ? await unpack(location.hash.slice(prefix.length)).catch(() => null) : null;
  history.replaceState(null, "", location.href.replace(/#.*/, ""));
  if (!content) {
    const why = isKnown ? "is damaged or was cut short" : "is from a later version of this page";
    complain(`This link ${why}, so it was not opened.`);
    return;
  }
  openAlone(content);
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
