// The list of the user's sheets.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { backUp } from "../backup";
import { change } from "../editor";
import { titleOf } from "../sheet";
import { changes, discard, kept, open } from "../shelf";
import { sheet } from "../state";
import { readAll } from "../store";

export function Sheets({ onChoose }: { onChoose: () => void }): JSX.Element {
  const isKept = useSignal(false);
  useEffect(() => {
    if (isSecureContext) void navigator.storage.persisted().then((answer) => (isKept.value = answer));
  }, []);
  const all = readAll().filter((stored) => stored.sheet.text.trim());
  return (
    <section class="sheets" aria-label="Your sheets" data-changes={changes.value}>
      <label class="field">
        <span>Name of this sheet</span>
        <input
          type="text"
          maxLength={80}
          value={sheet.value.title}
          placeholder={titleOf(sheet.value)}
          onInput={(event) => change([], { title: event.currentTarget.value })}
        />
      </label>
      <ul>
        {all.map((stored) => (
          <li key={stored.id}>
            <button
              aria-current={stored.id === kept.value.id}
              onClick={() => void open(stored.id).then(onChoose)}
            >
              <bdi>{titleOf(stored.sheet)}</bdi>{" "}
              <span class="faint">
                {new Date(stored.changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
              </span>
            </button>
            <button aria-label={`Delete ${titleOf(stored.sheet)}`} onClick={() => discard(stored)}>
              Delete
            </button>
          </li>
        ))}
      </ul>
      <button disabled={all.length === 0 && !sheet.value.text.trim()} onClick={() => void backUp()}>
        Back up all sheets
      </button>
      <p class="faint">
        Sheets are only in this browser, which{" "}
        {isKept.value
          ? "keeps them until you clear its data"
          : "may clear them after a week or when it is short of room"}
        .
      </p>
    </section>
  );
}
