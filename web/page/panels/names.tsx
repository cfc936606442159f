// Names that are counted as one bowler's.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Choice, Sign } from "../controls";
import { setOptions } from "../editor";
import { options } from "../state";

function join(name: string, bowler: string): void {
  setOptions({ aliases: { ...options.value.aliases, [name]: bowler } });
}

export function Similar({ pairs }: { pairs: [earlier: string, name: string][] }): JSX.Element {
  return (
    <>
      {pairs.map(([earlier, name]) => (
        <div class="problem warning">
          <Sign of="warning" />
          <div>
            <p>
              <bdi>{earlier}</bdi> and <bdi>{name}</bdi> are counted apart.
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
  const aliases = Object.entries(options.value.aliases ?? {});
  const choices: [string, string][] = [["", "Choose"], ...names.map((own): [string, string] => [own, own])];
  const isReady = name.value !== bowler.value && names.includes(name.value) && names.includes(bowler.value);
  return (
    <>
      {names.length > 1 && (
        <div class="fields">
          <Choice
            label="Count the games of"
            value={name.value}
            choices={choices}
            onChoose={(own) => (name.value = own)}
          />
          <Choice
            label="as those of"
            value={bowler.value}
            choices={choices}
            onChoose={(own) => (bowler.value = own)}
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
      {aliases.map(([own, as]) => (
        <p class="buttons">
          <span>
            <bdi>{own}</bdi> counts as <bdi>{as}</bdi>.
          </span>
          <button
            onClick={() =>
              setOptions({ aliases: Object.fromEntries(aliases.filter(([other]) => other !== own)) })
            }
          >
            Count apart
          </button>
        </p>
      ))}
    </>
  );
}
