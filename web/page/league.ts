// A league is the settings that some sheets share. Every sheet is in one, even if the user has made none.

import * as v from "valibot";
import type { Settings } from "./protocol";
import { Description, type Rules, type Sheet, whole } from "./sheet";

/** The id of the league that a user's own games go into until they make another. */
export const HOME = "home";

const ALONE = "alone.";

/** The id of the league of a sheet that counts with no other, such as one from a link. */
export function aloneId(sheetId: string): string {
  return ALONE + sheetId;
}

export function isAlone(leagueId: string): boolean {
  return leagueId.startsWith(ALONE);
}

/** Whether the user has made this league, as opposed to having it by default. */
export function isMade(leagueId: string): boolean {
  return leagueId !== HOME && !isAlone(leagueId);
}

/** The keys of `tenpin.toml`. Only those that the page draws are checked here; the library checks them all. */
const LeagueSettings: v.GenericSchema<Settings> = v.looseObject({
  title: v.optional(v.string()),
  "skip-worksheets": v.optional(v.array(v.string())),
  bowler: v.optional(v.array(v.looseObject({ name: v.string(), aliases: v.optional(v.array(v.string())) }))),
  table: v.optional(v.array(Description)),
});

/** What the page keeps for a league, and `tenpin.toml` has no key for. */
export const Extras = v.partial(
  v.object({
    /** Names that were joined. A list of bowlers has them as aliases instead. */
    aliases: v.record(v.string(), v.string()),
    by: v.picklist(["date", "month", "team", "source"]),
    since: v.pipe(v.string(), v.isoDate()),
    until: v.pipe(v.string(), v.isoDate()),
    sort: v.picklist(["name", "average", "high"]),
    last: whole(9999),
  }),
);

export const League = v.object({
  settings: LeagueSettings,
  noTap: v.optional(v.picklist([7, 8, 9])),
  ...Extras.entries,
});
export type League = v.InferOutput<typeof League>;

export const NO_LEAGUE: League = { settings: {} };

export function nameOf(id: string, { settings }: League): string {
  if (isAlone(id)) return "Not in a league";
  return settings.title?.trim() || (id === HOME ? "My games" : "My league");
}

/** How a sheet's games are scored, unless lines of its text say otherwise. */
export function rulesOf({ options: { scoring, noTap }, hasOwnRules }: Sheet, league: League): Rules {
  if (hasOwnRules || scoring || noTap) return { scoring, noTap };
  return { scoring: league.settings.scoring, noTap: league.noTap };
}

/** The settings without a handicap rule that is only half typed. */
export function usableSettings({ settings }: League): Settings {
  const isWhole = settings.handicap?.basis !== undefined && settings.handicap.percent !== undefined;
  return isWhole ? settings : { ...settings, handicap: undefined };
}

/** Counts the games of `name` as those of `bowler`. */
export function joined(league: League, name: string, bowler: string): League {
  const roster = league.settings.bowler ?? [];
  const [from, to] = [name, bowler].map((one) => roster.find((member) => member.name === one));
  if (!from && !to) return { ...league, aliases: { ...league.aliases, [name]: bowler } };
  const names = [...(to?.aliases ?? []), name, ...(from?.aliases ?? [])];
  const merged = { ...from, ...to, name: bowler, aliases: names };
  const kept = roster.filter((member) => !to || member !== from);
  const listed = kept.map((member) => (member === (to ?? from) ? merged : member));
  return { ...league, settings: { ...league.settings, bowler: listed } };
}
