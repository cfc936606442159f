// Puts requests to the WebAssembly module. The package, the page and its worker share it.

import init, * as bindings from "bindings";
import type { Diagnostic, Options } from "./records.js";

export type Answer = { bytes: Uint8Array<ArrayBuffer> } | { fault: Diagnostic } | { hasCrashed: true };

export type Engine = typeof ask;

export async function start(module: WebAssembly.Module): Promise<Engine> {
  await init({ module_or_path: module });
  return ask;
}

function ask(
  request: object,
  options: Omit<Options, "against"> & { against?: unknown },
  text: string,
  file?: Uint8Array,
): Answer {
  const [what, how] = [JSON.stringify(request), JSON.stringify(options)];
  try {
    return { bytes: bindings.ask(what, how, text, file) };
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
