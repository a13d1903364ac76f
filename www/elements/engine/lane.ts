// Runs jobs off the page's thread, one at a time. The newest job wins, and stale work is dropped.
import { type Job, type JobName, type JobResult, perform } from "./jobs.ts";
import type { Outcome } from "./problem.ts";
import { start } from "./start.ts";

declare const WORKER_SOURCE: string;

/** Stale work may run on for this long, as that is cheaper than starting a new worker. */
const GRACE_MS = 60;

interface Request {
  job: Job;
  done(outcome: Outcome<unknown>): void;
}

let workerUrl: string | undefined;
/** Where the site forbids workers, jobs run on the page's thread: slow input is better than no answer. */
let workersFail = false;

export class Lane {
  #worker: Worker | undefined;
  #running: Request | undefined;
  #wanted: Request | undefined;
  #grace: ReturnType<typeof setTimeout> | undefined;

  /** `done` is called only if no other job has been asked for since. */
  run<Name extends JobName>(job: Job<Name>, done: (outcome: Outcome<JobResult<Name>>) => void): void {
    this.cancel();
    this.#wanted = { job, done } as Request;
    void this.#next();
  }

  cancel(): void {
    this.#wanted = undefined;
    if (this.#running) this.#grace ??= setTimeout(() => this.#restart(), GRACE_MS);
  }

  /** Cancels, and gives back the worker's memory. */
  close(): void {
    this.#wanted = undefined;
    this.#restart();
  }

  #restart(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#idle();
  }

  #idle(): void {
    clearTimeout(this.#grace);
    this.#grace = this.#running = undefined;
    if (this.#wanted) void this.#next();
  }

  #finish(request: Request | undefined, outcome: Outcome<unknown>): void {
    const isWanted = request === this.#wanted;
    if (isWanted) this.#wanted = undefined;
    this.#idle();
    if (isWanted) request?.done(outcome);
  }

  async #next(): Promise<void> {
    const module = await start();
    const request = this.#wanted;
    if (this.#running || !request) return;
    this.#running = request;
    this.#worker ??= this.#spawn(module);
    if (this.#worker) this.#worker.postMessage(request.job);
    else setTimeout(() => (request === this.#wanted ? this.#finish(request, perform(request.job)) : this.#idle()));
  }

  #spawn(module: WebAssembly.Module): Worker | undefined {
    if (workersFail) return undefined;
    try {
      // A classic worker from a Blob is the one kind that starts from another origin and from file://.
      workerUrl ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
      const worker = new Worker(workerUrl);
      worker.onmessage = ({ data }) => worker === this.#worker && this.#finish(this.#running, data);
      worker.onerror = (event) => {
        event.preventDefault();
        if (worker !== this.#worker) return;
        workersFail = true;
        this.#restart();
      };
      worker.postMessage(module);
      return worker;
    } catch {
      workersFail = true;
      return undefined;
    }
  }
}
