// The list of the user's sheets, by league, and of all that can be restored.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { backUp, restoreBackup } from "../backup";
import { deleteForGood, discard, makeLeague, restore, titleOfItem } from "../bin";
import { FileButton } from "../controls";
import { change } from "../editor";
import type { Bin, Stored, StoredSheet } from "../formats";
import { HOME, NO_LEAGUE, isAlone } from "../league";
import { BLANK, titleOf } from "../sheet";
import { add, allSheets, leagueId, leagues, open, openSheet, stored } from "../shelf";
import { complain, sheet, tab } from "../state";

const WHY: Record<Bin["why"], string> = { deleted: "Deleted", replaced: "Replaced", older: "Older copy" };

function when(time: number): string {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

interface GroupProps {
  sheets: StoredSheet[];
  /** The league to open them in, unless they are alone. */
  inLeague?: string;
  onChoose: () => void;
}

function Group({ sheets, inLeague, onChoose }: GroupProps): JSX.Element {
  const isOpen = (id: string): boolean =>
    id === openSheet.value.id && (inLeague ? inLeague === leagueId.value : isAlone(leagueId.value));
  const choose = (one: StoredSheet): void => {
    open(one.id, inLeague ?? one.leagues.find(isAlone));
    onChoose();
  };
  return (
    <ul class="current">
      {sheets.map((one) => (
        <li key={one.id}>
          <button aria-current={isOpen(one.id)} onClick={() => choose(one)}>
            <bdi>{titleOf(one.sheet)}</bdi> <span class="faint">{when(one.changed || one.added)}</span>
          </button>
          <button aria-label={`Delete ${titleOf(one.sheet)}`} onClick={() => discard(one)}>
            Delete
          </button>
        </li>
      ))}
    </ul>
  );
}

/** A sheet that was deleted with its league comes back with that. A copy that is the same as its sheet is no loss. */
function isListed(item: Stored): boolean {
  if (!item.bin || !("sheet" in item)) return item.bin !== undefined;
  const { why, of } = item.bin;
  if (why === "deleted") return !stored.value.leagues.some(({ id, bin }) => id === of && bin);
  return !allSheets.value.some((one) => one.id === of && one.sheet.text === item.sheet.text);
}

function Restorable({ onChoose }: { onChoose: () => void }): JSX.Element | null {
  const binned = [...stored.value.leagues, ...stored.value.sheets].filter(({ bin }) => bin);
  const items = binned.filter(isListed).sort((a, b) => (b.bin?.at ?? 0) - (a.bin?.at ?? 0));
  if (items.length === 0) return null;
  const bringBack = (item: Stored): void => {
    restore(item);
    onChoose();
  };
  return (
    <details class="scope">
      <summary>Deleted sheets and older copies ({items.length})</summary>
      <ul class="restorable">
        {items.map((item) => (
          <li key={item.id}>
            <p>
              <bdi>{titleOfItem(item)}</bdi>
              <span class="faint">
                {WHY[item.bin?.why ?? "deleted"]}
                {"league" in item && " league"}, {when(item.bin?.at ?? 0)}
              </span>
            </p>
            <button aria-label={`Restore ${titleOfItem(item)}`} onClick={() => bringBack(item)}>
              Restore
            </button>
            <button
              aria-label={`Delete ${titleOfItem(item)} for good`}
              onClick={() => deleteForGood([item], `“${titleOfItem(item)}”`)}
            >
              ✕
            </button>
          </li>
        ))}
      </ul>
      <button onClick={() => deleteForGood(binned, "all of these")}>Delete all of these for good</button>
    </details>
  );
}

export function Sheets({ onChoose }: { onChoose: () => void }): JSX.Element {
  const isKept = useSignal(false);
  useEffect(() => {
    if (isSecureContext) void navigator.storage.persisted().then((answer) => (isKept.value = answer));
  }, []);
  const alone = allSheets.value.filter((one) => one.leagues.some(isAlone));
  const startIn = (id: string): void => {
    add(BLANK, id);
    onChoose();
  };
  const startLeague = (): void => {
    startIn(makeLeague(NO_LEAGUE));
    tab.value = "league";
  };
  const bringBack = (file: File): void =>
    void restoreBackup(file).catch((error: unknown) => complain(`${file.name} was not restored.`, error));
  return (
    <section class="sheets" aria-label="Your sheets">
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
      {leagues.value.map(([id, name]) => {
        const sheets = allSheets.value.filter((one) => one.leagues.includes(id));
        if (id === HOME && sheets.length === 0 && leagueId.value === HOME) return null;
        return (
          <>
            <header>
              <h2 dir="auto">{name}</h2>
              <button aria-label={`New sheet in ${name}`} onClick={() => startIn(id)}>
                New sheet
              </button>
            </header>
            {sheets.length > 0 && <Group sheets={sheets} inLeague={id} onChoose={onChoose} />}
          </>
        );
      })}
      {alone.length > 0 && (
        <>
          <h2>Not in a league</h2>
          <Group sheets={alone} onChoose={onChoose} />
        </>
      )}
      <Restorable onChoose={onChoose} />
      <div class="choices">
        <button onClick={startLeague}>New league</button>
        <button disabled={allSheets.value.length === 0} onClick={() => void backUp()}>
          Back up everything
        </button>
        <FileButton label="Restore a backup" onChoose={([file]) => file && bringBack(file)} />
      </div>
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
