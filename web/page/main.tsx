// The page: the sheet at one side, and what it comes to at the other.

import { useSignal } from "@preact/signals";
import { type JSX, render } from "preact";
import { Words } from "./controls";
import { stepForward } from "./editor";
import { takeDropsAndPastes } from "./files";
import { underlineProblems } from "./fixes";
import { hasNewVersion, workOffline } from "./install";
import { isLeagueEmpty, report } from "./jobs";
import { Cards } from "./panels/cards";
import { Convert } from "./panels/convert";
import { Keypad } from "./panels/keypad";
import { LeaguePanel } from "./panels/league";
import { Reading } from "./panels/reading";
import { Scoring } from "./panels/scoring";
import { Source, Welcome } from "./panels/source";
import { Statistics } from "./panels/statistics";
import { Summary } from "./panels/summary";
import { printWhole } from "./paper";
import { openLinks } from "./share";
import { keepSheets, undo } from "./shelf";
import { type Notice, type Tab, inTurn, isEmpty, notice, tab } from "./state";
import { guardDoubleTaps } from "./taps";

const TABS: [Tab, string][] = [
  ["cards", "Cards"],
  ["keypad", "Keypad"],
  ["statistics", "Stats"],
  ["league", "League"],
  ["reading", "Reading"],
  ["convert", "Convert"],
];

function Panel(): JSX.Element | null {
  if (tab.value === "keypad") return <Keypad />;
  if (tab.value === "league") return <LeaguePanel />;
  if (tab.value === "statistics" && !isLeagueEmpty.value) return <Statistics />;
  if (isEmpty.value) return <Welcome />;
  if (tab.value === "convert") return <Convert />;
  if (tab.value === "reading") return <Reading />;
  return report.value?.text.trim() ? <Cards {...report.value} /> : <p class="faint">Reading the sheet…</p>;
}

function Verdict(): JSX.Element | null {
  if (isLeagueEmpty.value || tab.value === "keypad") return null;
  if (isEmpty.value) return <Summary report={null} />;
  return report.value?.text.trim() ? <Summary report={report.value.answer} /> : null;
}

const NEW_VERSION: Notice = {
  words: "A new version is ready.",
  action: ["Reload", () => inTurn(() => location.reload())],
};

function Notices(): JSX.Element {
  const shown = notice.value ?? (hasNewVersion.value ? NEW_VERSION : null);
  const close = (): void => {
    if (shown === NEW_VERSION) hasNewVersion.value = false;
    notice.value = null;
  };
  return (
    <div class="notices" role="alert">
      {shown && (
        <div class={shown.isFault ? "notice fault" : "notice"}>
          <p>
            <Words>{shown.words}</Words>
          </p>
          {shown.action && <button onClick={shown.action[1]}>{shown.action[0]}</button>}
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

function Page(): JSX.Element {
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
            {TABS.map(([name, label]) => (
              <button aria-current={tab.value === name} onClick={() => (tab.value = name)}>
                {label}
              </button>
            ))}
          </nav>
          <Verdict />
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
  const isTyping =
    event.target instanceof Element &&
    event.target.closest("input[type=text], input[type=number], .cm-content");
  if (!(event.ctrlKey || event.metaKey) || event.altKey || isTyping || !["z", "y"].includes(key)) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) inTurn(stepForward);
  else undo();
}

workOffline();
keepSheets();
underlineProblems();
takeDropsAndPastes();
printWhole();
guardDoubleTaps();
addEventListener("keydown", onKeyDown);
render(<Page />, document.body);
openLinks();
