// The text box, and the buttons that bring a sheet in and take it away.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { restore } from "../bin";
import { FileButton, Sign } from "../controls";
import { editorElement, stepForward, steps } from "../editor";
import { EXAMPLES } from "../examples";
import { openFiles } from "../files";
import { isLeagueEmpty, otherSheets } from "../jobs";
import { nameOf } from "../league";
import { openAlone } from "../share";
import { BLANK, titleOf } from "../sheet";
import { add, cameFrom, isUnsaved, leagueId, openSheet, undo } from "../shelf";
import { inTurn, isEmpty, league, sheet } from "../state";
import { counted } from "../words";
import { Sending } from "./sending";
import { Sheets } from "./sheets";

function mount(holder: HTMLElement | null): void {
  holder?.append(editorElement);
}

function Warnings(): JSX.Element | null {
  if (!isUnsaved.value && !openSheet.value.bin) return null;
  return (
    <div class="problem error" role="alert">
      <Sign of="error" />
      {isUnsaved.value ? (
        <p>
          This browser is not saving the sheet. Under Sheets, back it up, or delete others for good to make
          room.
        </p>
      ) : (
        <div>
          <p>This sheet was deleted in another tab, and no longer counts.</p>
          <div class="buttons">
            <button onClick={() => restore(openSheet.value)}>Restore it</button>
          </div>
        </div>
      )}
    </div>
  );
}

export function Source(): JSX.Element {
  const [isListing, isSending] = [useSignal(false), useSignal(false)];
  const showsSending = isSending.value && !isLeagueEmpty.value;
  return (
    <section class="source" aria-label="Your sheet">
      <div class="buttons shelf">
        <button aria-expanded={isListing.value} onClick={() => (isListing.value = !isListing.value)}>
          <span class="faint">
            Sheets · <bdi>{nameOf(leagueId.value, league.value)}</bdi>
          </span>{" "}
          <bdi>{titleOf(sheet.value)}</bdi>
        </button>
        <button
          disabled={isEmpty.value}
          onClick={() => inTurn(() => void add({ ...BLANK, isLive: sheet.value.isLive }))}
        >
          New
        </button>
      </div>
      {isListing.value && <Sheets onChoose={() => (isListing.value = false)} />}
      <Warnings />
      <div class="editor" ref={mount} />
      <div class="buttons tools">
        <FileButton label="Open files" multiple onChoose={(files) => void openFiles(files)} />
        <button disabled={steps.value.back === 0 && !cameFrom.value} onClick={undo}>
          Undo
        </button>
        <button disabled={steps.value.forward === 0} onClick={() => inTurn(stepForward)}>
          Redo
        </button>
        <button
          disabled={isLeagueEmpty.value}
          aria-expanded={showsSending}
          onClick={() => (isSending.value = !isSending.value)}
        >
          Print, send
        </button>
      </div>
      {showsSending && <Sending />}
    </section>
  );
}

export function Welcome(): JSX.Element {
  if (otherSheets.value.length > 0) {
    return (
      <div class="welcome">
        <h2>Add the next sheet</h2>
        <p class="faint">
          Paste it, open its file, or use the keypad. It will count with the{" "}
          {counted(otherSheets.value.length, "sheet")} of <bdi>{nameOf(leagueId.value, league.value)}</bdi>.
        </p>
      </div>
    );
  }
  return (
    <div class="welcome">
      <h2>Paste a scoresheet, or try one</h2>
      <p class="faint">
        tenpin scores each game, checks every total, and says where a card went wrong. It reads text, CSV and
        Excel files. Nothing leaves this device.
      </p>
      <div class="choices">
        {EXAMPLES.map(([label, text]) => (
          <button onClick={() => openAlone({ version: 1, text, options: {} })}>{label}</button>
        ))}
      </div>
    </div>
  );
}
