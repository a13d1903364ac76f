// The work that may take long, and so runs in a worker. Each embed has only its own jobs.
import { JOBS } from "#jobs";
import type { JOBS as ATTACK_JOBS } from "../attack/jobs.ts";
import { attempt, type Outcome } from "./problem.ts";

type Jobs = typeof JOBS & typeof ATTACK_JOBS;

export type JobName = keyof Jobs;
export type JobResult<Name extends JobName> = ReturnType<Jobs[Name]>;
export type Job<Name extends JobName = JobName> = { name: Name; args: Parameters<Jobs[Name]> };

export function perform({ name, args }: Job): Outcome<unknown> {
  return attempt(() => Reflect.apply((JOBS as Jobs)[name], undefined, args));
}
