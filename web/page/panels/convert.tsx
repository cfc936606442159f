// Every game as notation, and as the pins of each ball.

import type { JSX } from "preact";
import { copy } from "../downloads";
import { live } from "../jobs";
import { tab } from "../state";
import { counted } from "../words";

/** A text box of a whole season would be slow to lay out. The button still copies all. */
const MOST_SHOWN = 200;
const converted = live("convert", () => (tab.value === "convert" ? {} : null));

function Output({ label, text }: { label: string; text: string }): JSX.Element {
  const lines = text.split("\n", MOST_SHOWN);
  return (
    <div class="output">
      <label class="field">
        <span>{label}</span>
        <textarea readOnly rows={Math.min(10, lines.length + 1)} value={lines.join("\n")} />
      </label>
      <button disabled={!text.trim()} onClick={() => void copy(text, label)}>
        Copy {label.toLowerCase()}
      </button>
    </div>
  );
}

export function Convert(): JSX.Element | null {
  if (!converted.value) return null;
  const { notation, rolls, count, refused } = converted.value.answer;
  return (
    <>
      <p class="faint">
        Type games in the sheet, one to a line, as frames or as pins. Copy either form from here.
        {count === 0 && " This sheet has no game that is written ball by ball."}
        {refused > 0 && ` An empty line stands for ${counted(refused, "game")} that cannot be scored.`}
        {count > MOST_SHOWN && ` The first ${MOST_SHOWN} games are shown, and all are copied.`}
      </p>
      <Output label="Frames" text={notation} />
      <Output label="Pins" text={rolls} />
    </>
  );
}
