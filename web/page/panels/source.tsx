// The text box, and the buttons that bring a sheet in and take it away.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Sign } from "../controls";
import { editorElement, replaceAll, stepForward, steps } from "../editor";
import { EXAMPLES } from "../examples";
import { download, openFiles } from "../files";
import { copyLink, downloadToSend, hasAddress } from "../share";
import { BLANK, afresh, titleOf } from "../sheet";
import { add, cameFrom, isUnsaved, undo } from "../shelf";
import { inTurn, isEmpty, notice, sheet } from "../state";
import { Sheets } from "./sheets";

/** Starts again under the same rules. A slip of the thumb loses nothing, since the old sheet stays. */
function clear(): void {
  if (add({ ...sheet.value, ...afresh(sheet.value), text: "", title: "", with: [] }))
    notice.value = { words: "Cleared. The old sheet is under Sheets.", action: ["Undo", undo] };
}

function mount(holder: HTMLElement | null): void {
  holder?.append(editorElement);
}

export function Source(): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const [isListing, isSharing] = [useSignal(false), useSignal(false)];
  const pick = (input: HTMLInputElement): void => {
    void openFiles([...(input.files ?? [])]);
    input.value = "";
  };
  return (
    <section class="source" aria-label="Your sheet">
      <div class="buttons shelf">
        <button aria-expanded={isListing.value} onClick={() => (isListing.value = !isListing.value)}>
          <span class="faint">Sheets</span> <bdi>{titleOf(sheet.value)}</bdi>
        </button>
        <button
          disabled={isEmpty.value}
          onClick={() => inTurn(() => void add({ ...BLANK, isLive: sheet.value.isLive }))}
        >
          New
        </button>
      </div>
      {isListing.value && <Sheets onChoose={() => (isListing.value = false)} />}
      {isUnsaved.value && (
        <div class="problem error" role="alert">
          <Sign of="error" />
          <p>This browser is not saving the sheet. Under Sheets, back it up or delete others to make room.</p>
        </div>
      )}
      <div class="editor" ref={mount} />
      <div class="buttons tools">
        <input type="file" multiple hidden ref={picker} onChange={(event) => pick(event.currentTarget)} />
        <button aria-label="Open a file" onClick={() => picker.current?.click()}>
          Open
        </button>
        <button disabled={steps.value.back === 0 && !cameFrom.value} onClick={undo}>
          Undo
        </button>
        {steps.value.forward > 0 && <button onClick={() => inTurn(stepForward)}>Redo</button>}
        <button disabled={isEmpty.value} onClick={() => inTurn(clear)}>
          Clear
        </button>
        <button
          disabled={isEmpty.value}
          aria-expanded={isSharing.value && !isEmpty.value}
          onClick={() => (isSharing.value = !isSharing.value)}
        >
          Print, save
        </button>
      </div>
      {isSharing.value && !isEmpty.value && (
        <div class="choices">
          <button onClick={() => print()}>Print</button>
          {hasAddress && <button onClick={() => void copyLink()}>Copy a link</button>}
          <button onClick={() => void downloadToSend()}>A file to send</button>
          <button onClick={() => void download("corrected")}>Corrected copy</button>
          <button onClick={() => void download("games")}>Games (CSV)</button>
          <button onClick={() => void download("findings")}>Mistakes (CSV)</button>
          <button onClick={() => void download("bowlers")}>Statistics (CSV)</button>
          <button onClick={() => void download("json")}>Results (JSON)</button>
        </div>
      )}
    </section>
  );
}

export function Welcome(): JSX.Element {
  return (
    <div class="welcome">
      <h2>Paste a scoresheet, or try one</h2>
      <p class="faint">
        tenpin scores each game, checks every total, and says where a card went wrong. It reads text, CSV and
        Excel files. Nothing leaves this device.
      </p>
      <div class="choices">
        {EXAMPLES.map(([label, text]) => (
          <button onClick={() => replaceAll(text)}>{label}</button>
        ))}
      </div>
    </div>
  );
}
