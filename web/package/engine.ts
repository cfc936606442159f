// Puts requests to the WebAssembly module. The package, the page and its worker share it.

import init, * as bindings from "bindings";
import type { Manifest, Request } from "./requests.gen.js";
import type { Diagnostic, Flags } from "./types.gen.js";

/** One sheet: its text or, if there is one, the file that the text came from. */
export interface JobInput {
  name: string;
  text: string;
  file?: Uint8Array;
  isWorkbook?: boolean;
  /** How it is read, if not by the flags of the job. */
  flags?: Flags;
}

export interface Job {
  flags: Flags;
  inputs: JobInput[];
}

export type Answer = { bytes: Uint8Array<ArrayBuffer> } | { fault: Diagnostic } | { hasCrashed: true };

export type Engine = typeof ask;

export async function start(module: WebAssembly.Module): Promise<Engine> {
  await init({ module_or_path: module });
  return ask;
}

/** The module takes every text and file as one run of bytes, and their lengths apart. */
function pack({ flags, inputs }: Job): [Manifest, Uint8Array] {
  const parts: Uint8Array[] = [];
  const entries = inputs.map(({ text, file, ...entry }) => {
    const encoded = new TextEncoder().encode(text);
    parts.push(encoded, file ?? new Uint8Array());
    return { ...entry, textLength: encoded.length, fileLength: file?.length };
  });
  const content = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let end = 0;
  for (const part of parts) {
    content.set(part, end);
    end += part.length;
  }
  return [{ flags, inputs: entries }, content];
}

function ask(request: Request, job: Job): Answer {
  const [manifest, content] = pack(job);
  const [what, about] = [JSON.stringify(request), JSON.stringify(manifest)];
  try {
    return { bytes: bindings.ask(what, about, content) };
  } catch (thrown) {
    if (typeof thrown === "string") return { fault: JSON.parse(thrown) as Diagnostic };
    // The workbook reader panics on some damaged files, and WebAssembly cannot unwind.
    bindings.__wbg_reset_state();
    return { hasCrashed: true };
  }
}

export function parsed(bytes: Uint8Array): unknown {
  return JSON.parse(new TextDecoder().decode(bytes));
}
