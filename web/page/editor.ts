// The text box. Its state holds the whole sheet and its league's settings, so its history is theirs.

import {
  defaultKeymap,
  history,
  historyKeymap,
  invertedEffects,
  isolateHistory,
  redo,
  redoDepth,
  undo,
  undoDepth,
} from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { ChangeSet, EditorState, StateEffect, StateField, type Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { batch, signal } from "@preact/signals";
import { type League, NO_LEAGUE } from "./league";
import { difference } from "./loss";
import type { Edit } from "./protocol";
import { BLANK, LONGEST_TEXT, type Rest, type Sheet, afresh, edited } from "./sheet";
import { complain, epoch, league, notice, sheet } from "./state";

export const steps = signal({ back: 0, forward: 0 });

const setRest = StateEffect.define<Rest>();
const setsRest = ({ effects }: Transaction): boolean => effects.some((effect) => effect.is(setRest));
const rest = StateField.define<Rest>({
  create: () => BLANK,
  update: (old, { effects }) => effects.findLast((effect) => effect.is(setRest))?.value ?? old,
});

const putLeague = StateEffect.define<League>();
const putsLeague = ({ effects }: Transaction): boolean => effects.some((effect) => effect.is(putLeague));
const leagueField = StateField.define<League>({
  create: () => NO_LEAGUE,
  update: (old, { effects }) => effects.findLast((effect) => effect.is(putLeague))?.value ?? old,
});

/** Whether nothing is left of the text that was there, as when another sheet is pasted over it. */
function replacesAll({ changes, startState: { doc, selection }, docChanged }: Transaction): boolean {
  const hasWords = (from: number, length: number): boolean =>
    length > 99 || /\S/.test(doc.sliceString(from, from + length));
  const kept: boolean[] = [];
  changes.iterGaps((from, _, length) => kept.push(hasWords(from, length)));
  const isAllSelected = selection.main.to - selection.main.from === doc.length;
  return docChanged && hasWords(0, doc.length) && (isAllSelected || !kept.includes(true));
}

/** What the user types takes along whatever it makes untrue. */
const followTyping = EditorState.transactionExtender.of((change) => {
  if (!change.docChanged || setsRest(change) || change.isUserEvent("undo") || change.isUserEvent("redo"))
    return null;
  const old = change.startState.field(rest);
  const next = replacesAll(change) ? afresh(old) : edited(old);
  return next === old ? null : { effects: setRest.of(next) };
});

const extensions = [
  history(),
  followTyping,
  invertedEffects.of((change) => (setsRest(change) ? [setRest.of(change.startState.field(rest))] : [])),
  invertedEffects.of((change) =>
    putsLeague(change) ? [putLeague.of(change.startState.field(leagueField))] : [],
  ),
  keymap.of([...defaultKeymap, ...historyKeymap]),
  lineNumbers(),
  placeholder("Paste a scoresheet, or type a game:\nAnn: X 7/ 9- X -8 8/ -6 X X X81"),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": "Scoresheet", tabindex: "0" }),
  // The page opens a dropped file itself, since it may be a workbook.
  EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
  EditorState.transactionFilter.of((change) => {
    if (change.newDoc.length <= LONGEST_TEXT) return change;
    complain("That is over 8 MB of text, which is more than this page takes.");
    return [];
  }),
  EditorView.updateListener.of(({ docChanged, state, transactions }) => {
    const hasNewSheet = docChanged || transactions.some(setsRest);
    if (!hasNewSheet && !transactions.some(putsLeague)) return;
    batch(() => {
      notice.value = null;
      epoch.value += Number(transactions.some(replacesAll));
      steps.value = { back: undoDepth(state), forward: redoDepth(state) };
      league.value = state.field(leagueField);
      if (hasNewSheet)
        sheet.value = { ...state.field(rest), text: docChanged ? state.doc.toString() : sheet.value.text };
    });
  }),
];

const view = new EditorView({ extensions: [extensions, rest, leagueField] });

export const editorElement: HTMLElement = view.dom;

/** Begins with this sheet, and with nothing to undo. If it `keepsPlace`, the caret stays by the same words. */
export function begin(content: Sheet, itsLeague: League, keepsPlace: boolean): void {
  const fields = [rest.init(() => content), leagueField.init(() => itsLeague)];
  const state = EditorState.create({ doc: content.text, extensions: [extensions, fields] });
  const { doc, selection } = view.state;
  const { scrollTop } = view.scrollDOM;
  view.setState(state);
  if (keepsPlace) {
    const changes = ChangeSet.of(difference(doc.toString(), state.doc.toString()), doc.length);
    view.dispatch({ selection: selection.map(changes) });
    view.scrollDOM.scrollTop = scrollTop;
  }
  batch(() => {
    steps.value = { back: 0, forward: 0 };
    sheet.value = content;
    league.value = itsLeague;
  });
}

/** Makes the edits, and sets these other parts of the sheet and its league, as one step of the history. */
export function change(changes: Edit[], parts: Partial<Rest> = {}, itsLeague?: League): void {
  const old = view.state.field(rest);
  const effects = [
    setRest.of({ ...(changes.length > 0 ? edited(old) : old), ...parts }),
    ...(itsLeague ? [putLeague.of(itsLeague)] : []),
  ];
  view.dispatch({ changes, effects, annotations: isolateHistory.of("full") });
}

export function setLeague(content: League): void {
  view.dispatch({ effects: putLeague.of(content), annotations: isolateHistory.of("full") });
}

export function insertAtSelection(text: string): void {
  view.dispatch(view.state.replaceSelection(text), { userEvent: "input.paste", scrollIntoView: true });
}

export function setOptions(changed: Sheet["options"]): void {
  change([], { options: { ...sheet.value.options, ...changed } });
}

export function replaceAll(insert: string, parts: Partial<Rest>): void {
  change([{ from: 0, to: view.state.doc.length, insert }], parts);
}

export function stepBack(): boolean {
  return undo(view);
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
