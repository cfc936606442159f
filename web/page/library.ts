// The page's way to the library: one request at a time, to a worker that is replaced if it fails.

import type { Answer } from "../package/engine";
import type { Options } from "../package/records";
import type { Protocol } from "./protocol";

declare const WORKER_SOURCE: string;

/** What is read: the text or, if there is one, the file that it came from. */
export interface Sheet {
  text: string;
  options: Options;
  file?: Uint8Array;
}

const PATIENCE_MS = 60_000;
const source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
let worker = new Worker(source);
let queue: Promise<unknown> = Promise.resolve();

async function send(request: object, { options, text, file }: Sheet): Promise<Uint8Array<ArrayBuffer>> {
  let timer = 0;
  const answer = await new Promise<Answer>((resolve) => {
    const crash = (): void => resolve({ hasCrashed: true });
    timer = window.setTimeout(crash, PATIENCE_MS);
    worker.onerror = crash;
    worker.onmessage = (event: MessageEvent<Answer>): void => resolve(event.data);
    worker.postMessage([request, options, text, file]);
  });
  clearTimeout(timer);
  if ("bytes" in answer) return answer.bytes;
  if ("fault" in answer) {
    const { message, detail, help } = answer.fault;
    throw new Error(`${message}${detail ? `: ${detail}` : ""}${help ? `; ${help}` : ""}.`);
  }
  worker.terminate();
  worker = new Worker(source);
  throw new Error("It is damaged, or too large to read here.");
}

export function askForBytes(request: object, sheet: Sheet): Promise<Uint8Array<ArrayBuffer>> {
  const answer = queue.then(() => send(request, sheet));
  queue = answer.catch(() => undefined);
  return answer;
}

export async function ask<K extends keyof Protocol>(
  what: K,
  fields: Protocol[K][0],
  sheet: Sheet,
): Promise<Protocol[K][1]> {
  const bytes = await askForBytes({ ask: what, ...fields }, sheet);
  return JSON.parse(new TextDecoder().decode(bytes)) as Protocol[K][1];
}
