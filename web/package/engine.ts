// Starts the WebAssembly module and puts requests to it. The package and the page's worker share it.

import init, * as bindings from "bindings";
import type { Diagnostic, Options } from "./records.js";

export type Answer = { bytes: Uint8Array<ArrayBuffer> } | { fault: Diagnostic } | { hasCrashed: true };

let started: Promise<unknown> | undefined;

async function start(): Promise<unknown> {
  const text = atob(PACKED_MODULE);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  // With this type it is compiled while it is unpacked.
  return init({
    module_or_path: new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }),
  });
}

export async function ask(
  request: object,
  options: Omit<Options, "against"> & { against?: unknown },
  text: string,
  file?: Uint8Array,
): Promise<Answer> {
  await (started ??= start());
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
