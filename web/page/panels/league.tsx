// The open league: its name, its sheets, its handicap rule and its bowlers.

import type { JSX } from "preact";
import { discard, setMembership } from "../bin";
import { Choice, Figure, FileButton, Switch } from "../controls";
import { openFiles } from "../files";
import { NO_LEAGUE, isAlone, isMade, nameOf } from "../league";
import type { HandicapSettings } from "../protocol";
import { saveSettings, setSettings } from "../settings";
import { titleOf } from "../sheet";
import { allSheets, leagueId, leagues, openLeague, openSheet } from "../shelf";
import { isEmpty, settings } from "../state";
import { counted } from "../words";
import { Roster } from "./roster";

function Handicap(): JSX.Element {
  const handicap = settings.value.handicap ?? {};
  const set = (changed: HandicapSettings): void => setSettings({ handicap: { ...handicap, ...changed } });
  return (
    <section class="group">
      <h2>Handicap</h2>
      <div class="fields">
        <Figure
          label="Handicap basis"
          value={handicap.basis}
          range={[0, 300]}
          usual={220}
          onChange={(basis) => set({ basis })}
        />
        <Figure
          label="Handicap percentage"
          value={handicap.percent}
          range={[1, 100]}
          usual={90}
          takesFractions
          onChange={(percent) => set({ percent })}
        />
        <Figure
          label="Largest handicap"
          value={handicap.max}
          range={[0, 300]}
          usual={60}
          onChange={(max) => set({ max })}
        />
        <Choice
          label="Above the basis"
          value={handicap.negative ? "negative" : "none"}
          choices={[
            ["none", "No handicap"],
            ["negative", "A handicap below 0"],
          ]}
          onChoose={(chosen) => set({ negative: chosen === "negative" || undefined })}
        />
        <Figure
          label="Games on the entering average"
          value={handicap["entering-games"]}
          range={[0, 999]}
          usual={9}
          onChange={(games) => set({ "entering-games": games })}
        />
      </div>
      {(handicap.basis === undefined) !== (handicap.percent === undefined) && (
        <p class="faint">A handicap needs both a basis and a percentage.</p>
      )}
    </section>
  );
}

function Dates(): JSX.Element {
  return (
    <section class="group">
      <h2>Dates</h2>
      <div class="fields">
        <Choice
          label="3/10 means"
          value={settings.value["date-order"] ?? ""}
          choices={[
            ["", "Work it out"],
            ["mdy", "March 10"],
            ["dmy", "3 October"],
          ]}
          onChoose={(order) => setSettings({ "date-order": order || undefined })}
        />
        <Figure
          label="Year, where none is written"
          value={settings.value.year}
          range={[1900, 2199]}
          usual={2026}
          onChange={(year) => setSettings({ year })}
        />
      </div>
    </section>
  );
}

function Members(): JSX.Element | null {
  const id = leagueId.value;
  const sheets = allSheets.value.toSorted((a, b) => a.added - b.added);
  if (sheets.length === 0) return null;
  return (
    <details class="scope">
      <summary>
        {counted(sheets.filter((one) => one.leagues.includes(id)).length, "sheet")} in this league
      </summary>
      {sheets.map((one) => (
        <Switch
          key={one.id}
          label={titleOf(one.sheet)}
          isOn={one.leagues.includes(id)}
          onChange={(isOn) => setMembership(one.id, id, isOn)}
        />
      ))}
    </details>
  );
}

function Alone(): JSX.Element {
  return (
    <section class="group">
      <p>This sheet is not in a league, so it counts with no other. The settings below are its own.</p>
      <div class="buttons">
        {leagues.value.map(([id, name]) => (
          <button disabled={isEmpty.value} onClick={() => setMembership(openSheet.value.id, id, true)}>
            Add it to <bdi>{name}</bdi>
          </button>
        ))}
      </div>
    </section>
  );
}

export function LeaguePanel(): JSX.Element {
  const id = leagueId.value;
  const allBy = settings.value["all-by"];
  return (
    <div class="league" key={id}>
      {isAlone(id) ? (
        <Alone />
      ) : (
        <section class="group">
          <label class="field">
            <span>Name of the league</span>
            <input
              type="text"
              maxLength={80}
              value={settings.value.title ?? ""}
              placeholder={nameOf(id, NO_LEAGUE)}
              onInput={(event) => setSettings({ title: event.currentTarget.value || undefined })}
            />
          </label>
          <p class="faint">
            New files and nights join this league. Its checks, statistics and print cover them all.
          </p>
          <Members />
        </section>
      )}
      <Handicap />
      <Roster />
      <Dates />
      {allBy && (
        <Switch
          label={`Every game is by ${allBy}`}
          isOn
          onChange={() => setSettings({ "all-by": undefined })}
        />
      )}
      <div class="choices">
        <button onClick={() => void saveSettings()}>Save settings file</button>
        <FileButton label="Open settings file" accept=".toml" onChoose={(files) => void openFiles(files)} />
        {isMade(id) && <button onClick={() => discard(openLeague.value)}>Delete this league</button>}
      </div>
      <p class="faint">
        The settings file, tenpin.toml, works in the tenpin program too. It has no games in it.
      </p>
    </div>
  );
}
