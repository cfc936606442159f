// The page's way to the library: one request at a time, to a worker that is replaced if it fails.

import { type Answer, type Engine, type Job, parsed, start } from "../package/engine";
import { compile } from "../package/module";
import type { Answers, Fields, Request } from "./protocol";
import { inWords } from "./words";

declare const WORKER_SOURCE: string;

const PATIENCE_MS = 60_000;
const source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
let engine: Engine | undefined;
const compiled = compile();
void compiled.then(start).then((started) => (engine = started));

function bytesOf(answer: Answer): Uint8Array<ArrayBuffer> {
  if ("bytes" in answer) return answer.bytes;
  if ("hasCrashed" in answer) throw new Error("It is damaged, or too large to read here.");
  throw new Error(inWords(answer.fault));
}

class Library {
  private worker: Worker | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  askForBytes(request: Request, job: Job): Promise<Uint8Array<ArrayBuffer>> {
    const answer = this.queue.then(() => this.send(request, job));
    this.queue = answer.catch(() => undefined);
    return answer;
  }

  async ask<K extends keyof Answers>(what: K, fields: Fields<K>, job: Job): Promise<Answers[K]> {
    return parsed(await this.askForBytes({ ask: what, ...fields } as Request, job)) as Answers[K];
  }

  private async send(request: Request, { flags, inputs }: Job): Promise<Uint8Array<ArrayBuffer>> {
    const worker = (this.worker ??= new Worker(source));
    const module = await compiled;
    let timer = 0;
    const answer = await new Promise<Answer>((resolve) => {
      const crash = (): void => resolve({ hasCrashed: true });
      timer = window.setTimeout(crash, PATIENCE_MS);
      worker.onerror = crash;
      worker.onmessage = (event: MessageEvent<Answer>): void => resolve(event.data);
      worker.postMessage([module, request, { flags, inputs }]);
    });
    clearTimeout(timer);
    if ("hasCrashed" in answer) {
      worker.terminate();
      this.worker = undefined;
    }
    return bytesOf(answer);
  }
}

export const library = new Library();

/** Checks a league's other sheets, so that a keystroke never waits for a whole season. */
export const background = new Library();

/** Asks on the page's own thread, for a browser that is about to print and will not wait. */
export function askAtOnce<K extends keyof Answers>(
  what: K,
  fields: Fields<K>,
  job: Job,
): Answers[K] | undefined {
  return engine && (parsed(bytesOf(engine({ ask: what, ...fields } as Request, job))) as Answers[K]);
}
