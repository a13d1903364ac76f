// Starts the wasm on the page's own thread, once.
import { init } from "#module";

/** The wasm, gzipped and then in base64. A server's gzip does poorly on the base64 of raw wasm. */
declare const GZIPPED_WASM: string;

let starting: Promise<WebAssembly.Module> | undefined;

/** Resolves to the compiled module, which workers share. Rejects with a message for the user. */
export function start(): Promise<WebAssembly.Module> {
  starting ??= compile().catch((error: Error) => {
    const [messageId, cause] = diagnose(error);
    throw Object.assign(new Error(`Oddsmith cannot start: ${cause}`), { messageId });
  });
  return starting;
}

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(GZIPPED_WASM);
  const gzipped = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const unpacked = new Response(gzipped).body?.pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  await init({ module_or_path: module });
  return module;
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
