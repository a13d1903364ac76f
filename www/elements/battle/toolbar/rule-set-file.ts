// A player's own game, from a file.
import { html, nothing } from "lit";
import { checkJson, type RuleSet } from "../../engine/core.ts";
import { type Problem, refusal } from "../../engine/problem.ts";
import type { Board } from "../model/board.ts";

export async function readRuleSet(file: File): Promise<RuleSet> {
  const text = await file.text();
  checkJson(text);
  const ruleSet = JSON.parse(text);
  // As a battle's game, a text would be taken for the id of a built-in one.
  if (ruleSet?.constructor !== Object)
    throw refusal("", { message: "this is not an object", messageId: "no-rule-set" });
  return ruleSet;
}

export function fileOpener({ say, explain }: Board, open: (file: File) => void, problem: Problem | undefined): unknown {
  const change = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    const [file] = input.files ?? [];
    // Otherwise the same file, once mended, could not be chosen again.
    input.value = "";
    if (file) open(file);
  };
  const place = problem?.field.replace(/^game\.?/, "");
  return html`<label class="file" part="button">${say("loadRuleSet")}<input class="unseen" type="file" accept=".json,application/json" @change=${change} /></label>
    ${problem ? html`<p class="problem" role="alert">${say("badRuleSet")} ${place ? `${place}: ` : ""}${explain(problem)}</p>` : nothing}`;
}
