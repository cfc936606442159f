// The text box, with its underlines and its history.

import {
  defaultKeymap,
  history,
  historyKeymap,
  isolateHistory,
  redo,
  redoDepth,
  undo,
  undoDepth,
} from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorState, Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { signal } from "@preact/signals";
import type { Edit } from "./protocol";
import { notice, text } from "./state";

export const LONGEST_TEXT = 8 * 2 ** 20;
export const steps = signal({ back: 0, forward: 0 });

const view = new EditorView({
  extensions: [
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    lineNumbers(),
    placeholder("Paste a scoresheet, or type a game:\nAnn: X 7/ 9- X -8 8/ -6 X X X81"),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "Scoresheet", tabindex: "0" }),
    // The page opens a dropped file itself, since it may be a workbook.
    EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
    EditorState.changeFilter.of(({ newDoc }) => {
      if (newDoc.length <= LONGEST_TEXT) return true;
      notice.value = {
        words: "That is over 8 MB of text, which is more than this page takes.",
        isFault: true,
      };
      return false;
    }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (!docChanged) return;
      notice.value = null;
      steps.value = { back: undoDepth(state), forward: redoDepth(state) };
      text.value = state.doc.toString();
    }),
  ],
});

export const editorElement: HTMLElement = view.dom;

/** Makes the edits as one step of the history. */
export function change(changes: Edit[]): void {
  view.dispatch({ changes, annotations: isolateHistory.of("full") });
}

export function replaceAll(insert: string): void {
  change([{ from: 0, to: view.state.doc.length, insert }]);
}

/** Begins with saved work, which is no step to undo. */
export function begin(insert: string): void {
  view.dispatch({ changes: { from: 0, insert }, annotations: Transaction.addToHistory.of(false) });
}

export function stepBack(): void {
  undo(view);
}

export function stepForward(): void {
  redo(view);
}

/** Selects a place without taking the focus, which on a phone would raise the keyboard. */
export function reveal([anchor, head]: [number, number], takesFocus: boolean): void {
  if (head > view.state.doc.length) return;
  view.dispatch({ selection: { anchor, head } });
  view.scrollDOM.scrollTop = view.lineBlockAt(anchor).top - view.scrollDOM.clientHeight / 3;
  if (takesFocus) view.focus();
}

export function underline(diagnostics: Diagnostic[]): void {
  view.dispatch(setDiagnostics(view.state, diagnostics));
}
