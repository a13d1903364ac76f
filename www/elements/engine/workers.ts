// A module's workers. Each holds an instance and its memory, so at most one waits for work.

/** Where the site forbids workers, jobs run on the page's thread: slow input is better than no answer. */
let areForbidden = false;

export class Workers {
  readonly #source: string;
  /** The calculators that are on the page. */
  readonly #users = new Set<object>();
  #url: string | undefined;
  #idle: Worker | undefined;

  constructor(source: string) {
    this.#source = source;
  }

  /** None if the site forbids them. */
  take(module: WebAssembly.Module): Worker | undefined {
    const idle = this.#idle;
    this.#idle = undefined;
    return areForbidden ? undefined : (idle ?? this.#spawn(module));
  }

  giveBack(worker: Worker): void {
    this.#idle?.terminate();
    this.#idle = worker;
  }

  addUser(user: object): void {
    this.#users.add(user);
  }

  removeUser(user: object): void {
    this.#users.delete(user);
    if (this.#users.size > 0) return;
    this.#idle?.terminate();
    this.#idle = undefined;
  }

  #spawn(module: WebAssembly.Module): Worker | undefined {
    try {
      // A classic worker from a Blob is the one kind that starts from another origin and from file://.
      this.#url ??= URL.createObjectURL(new Blob([this.#source], { type: "text/javascript" }));
      const worker = new Worker(this.#url);
      worker.addEventListener("error", (event) => {
        event.preventDefault();
        areForbidden = true;
      });
      worker.postMessage(module);
      return worker;
    } catch {
      areForbidden = true;
      return undefined;
    }
  }
}
