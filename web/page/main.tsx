// The page: the sheet at one side, and what it comes to at the other.

import { useSignal } from "@preact/signals";
import { type JSX, render } from "preact";
import { Choice, Words } from "./controls";
import { setOptions, stepForward } from "./editor";
import { openDroppedFiles } from "./files";
import { hasNewVersion, workOffline } from "./install";
import { underlineProblems } from "./mend";
import { Cards } from "./panels/cards";
import { Convert } from "./panels/convert";
import { Keypad } from "./panels/keypad";
import { act } from "./panels/keys";
import { Reading } from "./panels/reading";
import { Source, Welcome } from "./panels/source";
import { Statistics } from "./panels/statistics";
import { Summary } from "./panels/summary";
import { printWhole } from "./paper";
import { openLinks } from "./share";
import { keepSheets, undo } from "./shelf";
import { type Notice, type Tab, inTurn, isEmpty, notice, report, sheet, tab } from "./state";

const TABS: [Tab, string][] = [
  ["cards", "Cards"],
  ["keypad", "Keypad"],
  ["statistics", "Stats"],
  ["convert", "Convert"],
  ["reading", "Reading"],
];

function Panel(): JSX.Element | null {
  if (tab.value === "keypad") return <Keypad />;
  if (isEmpty.value) return <Welcome />;
  if (tab.value === "statistics") return <Statistics />;
  if (tab.value === "convert") return <Convert />;
  if (tab.value === "reading") return <Reading />;
  return report.value?.text.trim() ? <Cards {...report.value} /> : <p class="faint">Reading the sheet…</p>;
}

const NEW_VERSION: Notice = {
  words: "A new version is ready.",
  action: ["Reload", () => inTurn(() => location.reload())],
};

function Notices(): JSX.Element {
  const own = notice.value ?? (hasNewVersion.value ? NEW_VERSION : null);
  const close = (): void => {
    if (own === NEW_VERSION) hasNewVersion.value = false;
    notice.value = null;
  };
  return (
    <div class="notices" role="alert">
      {own && (
        <div class={own.isFault ? "notice fault" : "notice"}>
          <p>
            <Words>{own.words}</Words>
          </p>
          {own.action && <button onClick={own.action[1]}>{own.action[0]}</button>}
          <button aria-label="Close" onClick={close}>
            ✕
          </button>
        </div>
      )}
    </div>
  );
}

function Licences(): JSX.Element {
  const isOpen = useSignal(false);
  return (
    <footer>
      <details onToggle={(event) => (isOpen.value = event.currentTarget.open)}>
        <summary class="faint">Licences</summary>
        <pre>{isOpen.value && document.querySelector("template")?.content.textContent}</pre>
      </details>
    </footer>
  );
}

const NO_TAP = [9, 8, 7] as const;

/** It shows the rules at the end of the sheet. In a live night no-tap goes into the text, so earlier games keep theirs. */
function Scoring(): JSX.Element {
  const { noTap = null, isCurrentFrame = false } = report.value?.answer ?? {};
  const choose = (own: string): void => {
    const pins = NO_TAP.find((pins) => String(pins) === own);
    const scoring = own === "current-frame" ? own : "traditional";
    if (sheet.value.isLive) {
      if ((pins ?? null) !== noTap) act({ noTap: pins ?? null });
      if (!pins && isCurrentFrame !== (own === "current-frame")) inTurn(() => setOptions({ scoring }));
    } else setOptions({ scoring, noTap: pins });
  };
  return (
    <Choice
      label="Scoring"
      value={noTap ? String(noTap) : isCurrentFrame ? "current-frame" : "traditional"}
      choices={[
        ["traditional", "Traditional"],
        ["current-frame", "World Bowling"],
        ...NO_TAP.map((pins): [string, string] => [String(pins), `${pins}-pin no-tap`]),
      ]}
      onChoose={choose}
    />
  );
}

function Page(): JSX.Element {
  const hasSummary = !isEmpty.value && tab.value !== "keypad" && report.value?.text.trim();
  return (
    <>
      <header class="masthead">
        <h1>tenpin</h1>
        {/* A choice that is refused gets a notice, and is then drawn afresh as it was. */}
        <Scoring key={notice.value?.isFault} />
      </header>
      <main>
        <Source />
        <div class="results">
          <nav class="tabs" aria-label="Views">
            {TABS.map(([own, label]) => (
              <button aria-current={tab.value === own} onClick={() => (tab.value = own)}>
                {label}
              </button>
            ))}
          </nav>
          {hasSummary && report.value && <Summary report={report.value.answer} />}
          <Panel />
        </div>
        <Notices />
      </main>
      <Licences />
    </>
  );
}

/** Undo and redo by keyboard, wherever the focus is. The text box and the fields have their own. */
function onKeyDown(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  const isTyping = event.target instanceof Element && event.target.closest("input[type=text], .cm-content");
  if (!(event.ctrlKey || event.metaKey) || event.altKey || isTyping || !["z", "y"].includes(key)) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) inTurn(stepForward);
  else undo();
}

workOffline();
void keepSheets().then(() => {
  underlineProblems();
  openDroppedFiles();
  printWhole();
  addEventListener("keydown", onKeyDown);
  render(<Page />, document.body);
  openLinks();
});
