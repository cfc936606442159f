// Changes to the open league's settings, and its `tenpin.toml`.

import { makeLeague } from "./bin";
import { saveAs } from "./bytes";
import { setLeague } from "./editor";
import { flagsOf, leagueJob } from "./jobs";
import { HOME, type League, isMade, usableSettings } from "./league";
import { library } from "./library";
import { olderCopy } from "./merge";
import type { Settings, Table } from "./protocol";
import { BLANK } from "./sheet";
import { add, catchUp, leagueId, openLeague, undo } from "./shelf";
import { complain, league, notice, tab } from "./state";
import { write } from "./store";

export function setSettings(changed: Settings): void {
  setLeague({ ...league.value, settings: { ...league.value.settings, ...changed } });
}

/** Throws what the library finds wrong with a league's settings, or with these descriptions of one sheet's tables. */
export async function checkSettings(content: League, tables: Table[] = []): Promise<void> {
  const inputs = [{ name: "", text: "", flags: { tables } }];
  await library.ask("writeSettings", {}, { flags: flagsOf(content), inputs });
}

/** The league with every bowler of its sheets listed, and the names that were joined as their aliases. */
export async function withEveryBowler(): Promise<League> {
  const bowler = await library.ask("roster", {}, leagueJob.value);
  return { ...league.value, aliases: undefined, settings: { ...league.value.settings, bowler } };
}

export async function saveSettings(): Promise<void> {
  try {
    const hasJoinedNames = Object.keys(league.value.aliases ?? {}).length > 0;
    const settings = usableSettings(hasJoinedNames ? await withEveryBowler() : league.value);
    saveAs("tenpin.toml", await library.ask("writeSettings", {}, { flags: { settings }, inputs: [] }));
    const lacking = league.value.noTap ? " It has no setting for no-tap." : "";
    notice.value = { words: `Downloaded tenpin.toml.${lacking}` };
  } catch (error) {
    complain("Nothing was downloaded.", error);
  }
}

/** The settings become the open league's, unless that is a user's own games. They then begin a league. */
export async function openSettings(file: File): Promise<void> {
  const settings = await library.ask("readSettings", { text: await file.text() }, { flags: {}, inputs: [] });
  const isNamed = isMade(leagueId.value) || (leagueId.value === HOME && league.value.settings.title);
  tab.value = "league";
  if (!isNamed) {
    add(BLANK, makeLeague({ settings }));
    notice.value = { words: `Started a league from ${file.name}. Open its files next, or tick its sheets.` };
    return;
  }
  if (openLeague.value.changed > 0) write(olderCopy(openLeague.value));
  setLeague({ ...league.value, settings: { title: league.value.settings.title, ...settings } });
  catchUp();
  notice.value = { words: `The league now has the settings of ${file.name}.`, action: ["Undo", undo] };
}
