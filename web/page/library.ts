// The page's way to the library: one request at a time, to a worker that is replaced if it fails.

import { type Answer, type Engine, parsed, start } from "../package/engine";
import { compile } from "../package/module";
import type { Options } from "../package/records";
import type { Protocol } from "./protocol";

declare const WORKER_SOURCE: string;

/** What is read: the text or, if there is one, the file that it came from. */
export interface Input {
  text: string;
  options: Options & { others?: object[] };
  file?: Uint8Array;
}

const PATIENCE_MS = 60_000;
const source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
let worker = new Worker(source);
let queue: Promise<unknown> = Promise.resolve();
let engine: Engine | undefined;
const compiled = compile();
void compiled.then(start).then((own) => (engine = own));

function bytesOf(answer: Answer): Uint8Array<ArrayBuffer> {
  if ("bytes" in answer) return answer.bytes;
  if ("hasCrashed" in answer) throw new Error("It is damaged, or too large to read here.");
  const { message, detail, help } = answer.fault;
  throw new Error(`${message}${detail ? `: ${detail}` : ""}${help ? `; ${help}` : ""}.`);
}

async function send(request: object, { options, text, file }: Input): Promise<Uint8Array<ArrayBuffer>> {
  const module = await compiled;
  let timer = 0;
  const answer = await new Promise<Answer>((resolve) => {
    const crash = (): void => resolve({ hasCrashed: true });
    timer = window.setTimeout(crash, PATIENCE_MS);
    worker.onerror = crash;
    worker.onmessage = (event: MessageEvent<Answer>): void => resolve(event.data);
    worker.postMessage([module, request, options, text, file]);
  });
  clearTimeout(timer);
  if ("hasCrashed" in answer) {
    worker.terminate();
    worker = new Worker(source);
  }
  return bytesOf(answer);
}

export function askForBytes(request: object, input: Input): Promise<Uint8Array<ArrayBuffer>> {
  const answer = queue.then(() => send(request, input));
  queue = answer.catch(() => undefined);
  return answer;
}

export async function ask<K extends keyof Protocol>(
  what: K,
  fields: Protocol[K][0],
  input: Input,
): Promise<Protocol[K][1]> {
  return parsed(await askForBytes({ ask: what, ...fields }, input)) as Protocol[K][1];
}

/** The same on the page's own thread, for a browser that is about to print and will not wait. */
export function askAtOnce<K extends keyof Protocol>(
  what: K,
  fields: Protocol[K][0],
  { options, text, file }: Input,
): Protocol[K][1] | undefined {
  return engine && (parsed(bytesOf(engine({ ask: what, ...fields }, options, text, file))) as Protocol[K][1]);
}
