// Starts the wasm on the page's own thread, once.
import init from "../../../build/wasm/oddsmith.js";

/** The wasm, deflated and then in base64, which a server's gzip shrinks back to the deflated size. */
declare const PACKED_WASM: string;

let starting: Promise<WebAssembly.Module> | undefined;

/** Resolves to the compiled module, which workers share. Rejects with a message for the user. */
export function start(): Promise<WebAssembly.Module> {
  starting ??= compile().catch((error: Error) => {
    throw new Error(`Oddsmith cannot start: ${diagnose(error)}`);
  });
  return starting;
}

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(PACKED_WASM);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const module = await WebAssembly.compile(await new Response(stream).arrayBuffer());
  await init({ module_or_path: module });
  return module;
}

function diagnose(error: Error): string {
  if (typeof WebAssembly === "undefined") return "WebAssembly is turned off in this browser.";
  if (/CSP|Content.Security.Policy|unsafe-eval/i.test(error.message)) {
    return "this site's Content-Security-Policy blocks WebAssembly. It needs 'wasm-unsafe-eval' in script-src.";
  }
  return `it needs a current browser, with WebAssembly SIMD (${error.message}).`;
}
