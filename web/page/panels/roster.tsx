// The league's list of bowlers, with their teams, other names and entering averages.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Pager, TextField } from "../controls";
import { setLeague } from "../editor";
import { isLeagueEmpty } from "../jobs";
import type { League } from "../league";
import type { Member } from "../protocol";
import { checkSettings, withEveryBowler } from "../settings";
import { undo } from "../shelf";
import { inTurn, league, notice, settings } from "../state";
import { counted } from "../words";

const BOWLERS_A_PAGE = 60;
const PERFECT_GAME = 300;

/** Changes the list, unless the library finds a mistake in it, such as one name for two bowlers. */
function edit(changed: (roster: Member[]) => Member[], then?: () => void): void {
  inTurn(async () => {
    const withRoster = (): League => ({
      ...league.value,
      settings: { ...settings.value, bowler: changed(settings.value.bowler ?? []) },
    });
    await checkSettings(withRoster());
    setLeague(withRoster());
    then?.();
  });
}

function listEveryone(): void {
  inTurn(async () => {
    const before = settings.value.bowler?.length ?? 0;
    setLeague(await withEveryBowler());
    const added = (settings.value.bowler?.length ?? 0) - before;
    notice.value = {
      words: added > 0 ? `Added ${counted(added, "bowler")}.` : "Everyone is listed already.",
    };
  });
}

function Form({ member, onDone }: { member: Member | null; onDone: () => void }): JSX.Element {
  const name = useSignal(member?.name ?? "");
  const team = useSignal(member?.team ?? "");
  const average = useSignal(member?.["entering-average"]?.toString() ?? "");
  const aliases = useSignal(member?.aliases?.join("; ") ?? "");
  const isThis = (other: Member): boolean => other.name === member?.name;
  const save = (event: Event): void => {
    event.preventDefault();
    const saved: Member = {
      name: name.value.trim(),
      team: team.value.trim() || undefined,
      "entering-average": average.value === "" ? undefined : Number(average.value),
      aliases: aliases.value
        .split(";")
        .map((alias) => alias.trim())
        .filter(Boolean),
    };
    edit(
      (roster) => (member ? roster.map((other) => (isThis(other) ? saved : other)) : [...roster, saved]),
      onDone,
    );
  };
  const remove = (): void => {
    const removed = (): void => {
      onDone();
      notice.value = {
        words: `${member?.name ?? ""} is off the list. Their games stay.`,
        action: ["Undo", undo],
      };
    };
    edit((roster) => roster.filter((other) => !isThis(other)), removed);
  };
  return (
    <form class="fields" onSubmit={save}>
      <TextField label="Name" typed={name} required />
      <TextField label="Team" typed={team} />
      <label class="field">
        <span>Entering average</span>
        <input
          type="number"
          min={0}
          max={PERFECT_GAME}
          value={average}
          onInput={(event) => (average.value = event.currentTarget.value)}
        />
      </label>
      <TextField label="Other names, with ; between" typed={aliases} isLong />
      <div class="buttons">
        <button class="primary">Save</button>
        <button type="button" onClick={onDone}>
          Cancel
        </button>
        {member && (
          <button type="button" onClick={remove}>
            Remove
          </button>
        )}
      </div>
    </form>
  );
}

function details({ team, aliases = [], "entering-average": average }: Member): string {
  const parts = [
    team,
    average !== undefined && `entering average ${average}`,
    aliases.length > 0 && `also ${aliases.join("; ")}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

export function Roster(): JSX.Element {
  const roster = settings.value.bowler ?? [];
  /** The name of the bowler who is being changed. It is empty for a new one. */
  const changing = useSignal<string | null>(null);
  const start = useSignal(0);
  const close = (): void => void (changing.value = null);
  return (
    <section class="group" aria-label="Bowlers">
      <h2>Bowlers</h2>
      <p class="faint">
        {roster.length > 0
          ? "Tap a bowler to change them."
          : "List them to give teams and entering averages."}{" "}
        Once there is a list, any other name gets a warning.
      </p>
      {roster.length > 0 && (
        <ul class="roster">
          {roster.slice(start.value, start.value + BOWLERS_A_PAGE).map((member) => (
            <li key={member.name}>
              {changing.value === member.name ? (
                <Form member={member} onDone={close} />
              ) : (
                <button onClick={() => (changing.value = member.name)}>
                  <bdi>{member.name}</bdi> <span class="faint">{details(member)}</span>
                </button>
              )}
            </li>
          ))}
        </ul>
      )}
      <Pager
        start={start.value}
        size={BOWLERS_A_PAGE}
        count={roster.length}
        onTurn={(next) => (start.value = next)}
      />
      {changing.value === "" ? (
        <Form member={null} onDone={close} />
      ) : (
        <div class="buttons">
          <button disabled={isLeagueEmpty.value} onClick={listEveryone}>
            List everyone in the sheets
          </button>
          <button onClick={() => (changing.value = "")}>Add a bowler</button>
        </div>
      )}
    </section>
  );
}
