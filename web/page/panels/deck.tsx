// The other way to enter a ball: tap the pins that it left standing.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { act, press } from "./keys";

/** As the bowler sees them. */
const ROWS = [[7, 8, 9, 10], [4, 5, 6], [2, 3], [1]];

/** `pins` are those that may have stood before the ball. */
export function Deck({ pins }: { pins: number[] }): JSX.Element {
  const left = useSignal<number[]>([]);
  const toggle = (pin: number): void => {
    left.value = left.value.includes(pin)
      ? left.value.filter((other) => other !== pin)
      : [...left.value, pin].sort((a, b) => a - b);
  };
  const done = (enter: () => void) => (): void => {
    enter();
    left.value = [];
  };
  return (
    <>
      <div class="deck" role="group" aria-label="Pins left standing">
        <small>Tap the pins left standing</small>
        {ROWS.map((row) => (
          <div>
            {row.map((pin) => (
              <button
                aria-label={`Pin ${pin}`}
                aria-pressed={left.value.includes(pin)}
                disabled={!pins.includes(pin)}
                onClick={() => toggle(pin)}
              >
                {pin}
              </button>
            ))}
          </div>
        ))}
      </div>
      <div class="beside">
        <button class="word" onClick={done(() => press({ symbol: "-" }))}>
          Miss
        </button>
        <button class="word" onClick={done(() => press({ symbol: "F" }))}>
          Foul
        </button>
        <button class="word primary" onClick={done(() => act({ standing: left.value }))}>
          {left.value.length > 0 ? `Left ${left.value.join("-")}` : "All down"}
        </button>
      </div>
    </>
  );
}
