// Is sent the compiled module, and then jobs.
import { initSync } from "#module";
import { type Job, perform } from "./jobs.ts";

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | Job>) => {
  if (data instanceof WebAssembly.Module) initSync({ module: data });
  else self.postMessage(perform(data));
};

self.onmessageerror = () => {
  throw new Error("The worker could not receive the module");
};
