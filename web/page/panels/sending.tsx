// Printing and downloading, and what a link or a file to send would hold.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { saveSheets } from "../backup";
import { Switch } from "../controls";
import { copy, download } from "../downloads";
import { asFormat2, fromFormat2 } from "../formats";
import { otherSheets, sheetJob } from "../jobs";
import { type Parcel, hasAddress, isOnlyHere, makeParcel } from "../share";
import { isEmpty, isOnlyThisSheet, notice } from "../state";
import { newId } from "../store";
import { counted } from "../words";

/** Chooses between the whole league and the open sheet, for the statistics and the print. */
export function Scope(): JSX.Element | null {
  if (otherSheets.value.length === 0 || isEmpty.value) return null;
  return (
    <Switch
      label={`Include the ${counted(otherSheets.value.length, "other sheet")}`}
      isOn={!isOnlyThisSheet.value}
      onChange={(isOn) => (isOnlyThisSheet.value = !isOn)}
    />
  );
}

function saveToSend({ content }: Parcel): void {
  saveSheets("scoresheet.tenpin.json", fromFormat2([asFormat2(content, newId())]));
  notice.value = { words: "Downloaded scoresheet.tenpin.json, which opens in this page." };
}

/** The link is made before its button is tapped, and is in a box to copy by hand, so any browser can copy it. */
function Preview(): JSX.Element | null {
  const parcel = useSignal<Parcel | Error | null>(null);
  useEffect(() => {
    const job = sheetJob.value;
    const show = (made: Parcel | Error): void => {
      if (job === sheetJob.peek()) parcel.value = made;
    };
    parcel.value = null;
    makeParcel().then(show, show);
  }, [sheetJob.value]);
  const made = parcel.value;
  if (!made) return null;
  if (made instanceof Error) return <p role="alert">{made.message}</p>;
  const otherNames = Object.entries(made.content.options.aliases ?? {}).map(
    ([name, as]) => `${name} is ${as}`,
  );
  return (
    <div class="output">
      <label class="field">
        <span>What will be sent</span>
        <textarea readOnly rows={6} value={made.content.text} />
      </label>
      <p class="faint">
        {made.about} {otherNames.length > 0 && `It also says that ${otherNames.join(", and ")}.`}{" "}
        {hasAddress && isOnlyHere && "The link opens only on this device."}
      </p>
      {hasAddress && (
        <label class="field">
          <span>Link</span>
          <input type="text" readOnly value={made.link} onFocus={(event) => event.currentTarget.select()} />
        </label>
      )}
      <div class="buttons">
        {hasAddress && (
          <button class="primary" onClick={() => void copy(made.link, "Link")}>
            Copy the link
          </button>
        )}
        <button onClick={() => saveToSend(made)}>Save a file to send</button>
      </div>
    </div>
  );
}

export function Sending(): JSX.Element {
  const isSending = useSignal(false);
  return (
    <>
      <Scope />
      <div class="choices">
        <button onClick={() => print()}>Print</button>
        <button onClick={() => void download("bowlers")}>Statistics (CSV)</button>
      </div>
      {!isEmpty.value && (
        <>
          <p class="faint">This sheet only:</p>
          <div class="choices">
            <button onClick={() => void download("corrected")}>Corrected copy</button>
            <button onClick={() => void download("games")}>Games (CSV)</button>
            <button onClick={() => void download("findings")}>Mistakes (CSV)</button>
            <button onClick={() => void download("json")}>Results (JSON)</button>
            <button aria-expanded={isSending.value} onClick={() => (isSending.value = !isSending.value)}>
              Send to someone
            </button>
          </div>
          {isSending.value && <Preview />}
        </>
      )}
    </>
  );
}
