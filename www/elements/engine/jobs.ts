// The work that may take long, and so runs in a worker. Each module has its own jobs.
import type { JOBS as ATTACK_JOBS } from "../attack/jobs.ts";
import type { JOBS as BATTLE_JOBS } from "../battle/engine/jobs.ts";
import type { JOBS as DUEL_JOBS } from "../duel/jobs.ts";
import { attempt, type Outcome, type Report } from "./problem.ts";

type Jobs = typeof ATTACK_JOBS & typeof BATTLE_JOBS & typeof DUEL_JOBS;

export type JobTable = Partial<Jobs>;
export type JobName = keyof Jobs;
export type JobResult<Name extends JobName> = ReturnType<Jobs[Name]>;
export type Job<Name extends JobName = JobName> = { name: Name; args: Parameters<Jobs[Name]> };

export type Message = Outcome<unknown> | { interim: unknown };

export function perform(jobs: JobTable, { name, args }: Job, report: Report<unknown>): Outcome<unknown> {
  return attempt(() => Reflect.apply((jobs as Jobs)[name], report, args));
}

/** The whole of a worker, which is sent the compiled module and then jobs. */
export function serve(initSync: (options: { module: WebAssembly.Module }) => unknown, jobs: JobTable): void {
  self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | Job>) => {
    if (data instanceof WebAssembly.Module) initSync({ module: data });
    else self.postMessage(perform(jobs, data, (interim) => self.postMessage({ interim })));
  };
  self.onmessageerror = () => {
    throw new Error("The worker could not receive the module");
  };
}
