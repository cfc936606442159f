// Adding a bowler to the keypad, and what can be done to one who is there.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Choice, Switch, TextField } from "../controls";
import type { GridRow } from "../protocol";
import { undo } from "../shelf";
import { notice, settings, sheet } from "../state";
import { act } from "./keys";

const ORDER_LABEL = "Bowlers in order, with commas";
const LISTED_NAMES = "listed-names";

export function Newcomer({ isFirst }: { isFirst: boolean }): JSX.Element {
  const [name, order, isTeam] = [useSignal(""), useSignal(""), useSignal(false)];
  const add = (event: Event): void => {
    event.preventDefault();
    if (isTeam.value)
      act({ addTeam: { name: name.value, order: order.value } }, () => (name.value = order.value = ""));
    else {
      act({ add: name.value });
      name.value = "";
    }
    // Balls come next, and must not go into the name.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  };
  return (
    <form class="fields" onSubmit={add}>
      <TextField label={isTeam.value ? "Team’s name" : "Bowler’s name"} typed={name} list={LISTED_NAMES} />
      <datalist id={LISTED_NAMES}>
        {settings.value.bowler?.map((member) => (
          <option value={member.name} />
        ))}
      </datalist>
      {isTeam.value && <TextField label={ORDER_LABEL} typed={order} required isLong />}
      <button class={isFirst ? "primary" : ""}>{isTeam.value ? "Add team" : "Add bowler"}</button>
      <Switch
        label="Baker team: a frame each"
        isOn={isTeam.value}
        onChange={(isOn) => (isTeam.value = isOn)}
      />
    </form>
  );
}

interface Props {
  row: GridRow;
  onDone: () => void;
}

function BakerTeam({ row: { index: card, order }, onDone }: Props): JSX.Element {
  const bowlers = order.split(",").map((name) => name.trim());
  const [typedOrder, out, substitute] = [useSignal(order), useSignal(bowlers[0] ?? ""), useSignal("")];
  return (
    <>
      <div class="fields">
        <Choice
          label="Bowler who leaves"
          value={out.value}
          choices={bowlers.map((name) => [name, name])}
          onChoose={(name) => (out.value = name)}
        />
        <TextField label="Substitute" typed={substitute} list={LISTED_NAMES} />
        <button onClick={() => act({ substitute: { card, out: out.value, name: substitute.value } }, onDone)}>
          Bring in
        </button>
      </div>
      <div class="fields">
        <TextField label={ORDER_LABEL} typed={typedOrder} isLong />
        <button onClick={() => act({ reorder: { card, order: typedOrder.value } }, onDone)}>
          Change the order
        </button>
      </div>
    </>
  );
}

export function ChangeBowler({ row, onDone }: Props): JSX.Element {
  const { index: card, name, isAway, order } = row;
  const typed = useSignal(name ?? "");
  const isNew = typed.value.trim() !== "" && typed.value !== name;
  const give = (event: Event): void => {
    event.preventDefault();
    act({ give: { card, name: typed.value } }, onDone);
  };
  const removed = (): void => {
    onDone();
    notice.value = { words: `${name ?? "The card"} was removed from this game.`, action: ["Undo", undo] };
  };
  return (
    <>
      <form class="fields" onSubmit={give}>
        <TextField label="New name" typed={typed} required list={LISTED_NAMES} />
        <button disabled={!isNew}>On this card</button>
        <button
          type="button"
          disabled={!isNew || !name}
          onClick={() => act({ rename: { card, name: typed.value } }, onDone)}
        >
          On all their cards
        </button>
        {sheet.value.isLive && !isAway && (
          <button type="button" onClick={() => act({ away: card }, onDone)}>
            Skip
          </button>
        )}
        <button type="button" onClick={() => act({ remove: card }, removed)}>
          Remove
        </button>
      </form>
      {order && <BakerTeam row={row} onDone={onDone} />}
    </>
  );
}
