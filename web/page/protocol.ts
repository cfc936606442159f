// What the page asks the library, and what comes back. The types are made from those of `src/`.

import type {
  Converted,
  Edit,
  Grid,
  LeagueCheck,
  Lines,
  Opened,
  Pressed,
  Report,
  Request,
  Shared,
  Statistics,
  Tables,
} from "../package/requests.gen";
import type { Member, Settings } from "../package/types.gen";

export type * from "../package/requests.gen";
export type * from "../package/types.gen";

/** The answer to each request that gives JSON. */
export interface Answers {
  open: Opened;
  report: Report;
  league: LeagueCheck;
  season: Statistics;
  handout: string;
  roster: Member[];
  readSettings: Settings;
  writeSettings: string;
  lines: Lines;
  tables: Tables;
  convert: Converted;
  repair: Edit[] | null;
  grid: Grid;
  press: Pressed;
  share: Shared;
}

export type Fields<K extends keyof Answers> = Omit<Extract<Request, { ask: K }>, "ask">;
