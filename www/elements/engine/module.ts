// One of the WebAssembly modules, as the elements use it: on the page's thread, and in workers.
import type { JobTable } from "./jobs.ts";
import { type Reader, readWith } from "./typed.ts";
import { Workers } from "./workers.ts";

/** What the build puts into a script for each module that it uses. */
export interface Packed {
  /** Gzipped and then in base64. A server's gzip does poorly on the base64 of raw wasm. */
  wasm: string;
  /** The source of its worker. */
  worker: string;
}

interface Bindings {
  init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  reader: Reader;
  jobs: JobTable;
}

export class Module {
  readonly jobs: JobTable;
  readonly workers: Workers;
  readonly #wasm: string;
  readonly #bindings: Bindings;
  #starting: Promise<WebAssembly.Module> | undefined;

  constructor({ wasm, worker }: Packed, bindings: Bindings) {
    this.jobs = bindings.jobs;
    this.workers = new Workers(worker);
    this.#wasm = wasm;
    this.#bindings = bindings;
  }

  /** Starts it on the page's thread, once. Resolves to what workers share, or rejects with a message for the user. */
  start(): Promise<WebAssembly.Module> {
    this.#starting ??= this.#compile().catch((error: Error) => {
      const [messageId, cause] = diagnose(error);
      throw Object.assign(new Error(`Oddsmith cannot start: ${cause}`), { messageId });
    });
    return this.#starting;
  }

  async #compile(): Promise<WebAssembly.Module> {
    const text = atob(this.#wasm);
    const gzipped = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) gzipped[index] = text.charCodeAt(index);
    const unpacked = new Response(gzipped).body?.pipeThrough(new DecompressionStream("gzip"));
    const module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
    await this.#bindings.init({ module_or_path: module });
    readWith(this.#bindings.reader);
    return module;
  }
}

function diagnose(error: Error): [messageId: string, cause: string] {
  if (typeof WebAssembly === "undefined") return ["wasm-off", "WebAssembly is turned off in this browser."];
  if (/CSP|Content.Security.Policy|unsafe-eval/i.test(error.message)) {
    return [
      "wasm-blocked",
      "this site's Content-Security-Policy blocks WebAssembly. It needs 'wasm-unsafe-eval' in script-src.",
    ];
  }
  return ["wasm-old", `it needs a current browser, with WebAssembly SIMD (${error.message}).`];
}
