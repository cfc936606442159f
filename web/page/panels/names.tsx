// Names that are counted as one bowler's.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Choice, Sign } from "../controls";
import { setLeague } from "../editor";
import { joined } from "../league";
import { league } from "../state";

function join(name: string, bowler: string): void {
  setLeague(joined(league.value, name, bowler));
}

export function Similar({ pairs }: { pairs: [earlier: string, name: string][] }): JSX.Element {
  return (
    <>
      {pairs.map(([earlier, name]) => (
        <div class="problem warning">
          <Sign of="warning" />
          <div>
            <p>
              <bdi>{earlier}</bdi> and <bdi>{name}</bdi> are counted as two bowlers.
            </p>
            <div class="buttons">
              <button onClick={() => join(name, earlier)}>They are one bowler</button>
            </div>
          </div>
        </div>
      ))}
    </>
  );
}

export function Aliases({ names }: { names: string[] }): JSX.Element {
  const [name, bowler] = [useSignal(""), useSignal("")];
  const aliases = Object.entries(league.value.aliases ?? {});
  const choices: [string, string][] = [["", "Choose"], ...names.map((one): [string, string] => [one, one])];
  const isReady = name.value !== bowler.value && names.includes(name.value) && names.includes(bowler.value);
  return (
    <>
      {names.length > 1 && (
        <div class="fields">
          <Choice
            label="Count the games of"
            value={name.value}
            choices={choices}
            onChoose={(one) => (name.value = one)}
          />
          <Choice
            label="as those of"
            value={bowler.value}
            choices={choices}
            onChoose={(one) => (bowler.value = one)}
          />
          <button
            disabled={!isReady}
            onClick={() => {
              join(name.value, bowler.value);
              name.value = "";
            }}
          >
            Join
          </button>
        </div>
      )}
      {aliases.map(([one, as]) => (
        <p class="buttons">
          <span>
            <bdi>{one}</bdi> counts as <bdi>{as}</bdi>.
          </span>
          <button
            onClick={() =>
              setLeague({
                ...league.value,
                aliases: Object.fromEntries(aliases.filter(([other]) => other !== one)),
              })
            }
          >
            Count apart
          </button>
        </p>
      ))}
    </>
  );
}
