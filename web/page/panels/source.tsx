// The text box, and the buttons that bring a sheet in and take it away.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { editorElement, stepBack, stepForward, steps } from "../editor";
import { EXAMPLES } from "../examples";
import { copy, download, openFile, print, replaceSheet } from "../files";
import { link } from "../saved";
import { isEmpty } from "../state";

function mount(holder: HTMLElement | null): void {
  holder?.append(editorElement);
}

export function Source(): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const isSharing = useSignal(false);
  const pick = (input: HTMLInputElement): void => {
    void openFile(input.files?.[0]);
    input.value = "";
  };
  return (
    <section class="source" aria-label="Your sheet">
      <div class="editor" ref={mount} />
      <div class="buttons tools">
        <input type="file" hidden ref={picker} onChange={(event) => pick(event.currentTarget)} />
        <button aria-label="Open a file" onClick={() => picker.current?.click()}>
          Open
        </button>
        <button disabled={steps.value.back === 0} onClick={stepBack}>
          Undo
        </button>
        {steps.value.forward > 0 && <button onClick={stepForward}>Redo</button>}
        <button disabled={isEmpty.value} onClick={() => replaceSheet("")}>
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
          <button onClick={() => void print()}>Print</button>
          <button onClick={() => void copy(link(), "Link")}>Copy a link</button>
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
          <button onClick={() => replaceSheet(text)}>{label}</button>
        ))}
      </div>
    </div>
  );
}
