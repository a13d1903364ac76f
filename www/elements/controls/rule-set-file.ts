// A player's own game, from a file.
import { html, nothing } from "lit";
import { type Problem, refusal } from "../engine/problem.ts";
import { reader } from "../engine/typed.ts";
import type { Words } from "../words/words.ts";

/** It may be for battles, or if it has `stages` for attacks. */
export async function readRuleSet(file: File): Promise<object> {
  const text = await file.text();
  reader.checkJson(text);
  const ruleSet = JSON.parse(text);
  // As a game, a text would be taken for the id of a built-in one.
  if (ruleSet?.constructor !== Object)
    throw refusal("", { message: "this is not an object", messageId: "no-rule-set" });
  return ruleSet;
}

export function fileOpener({ say, explain }: Words, open: (file: File) => void, problem: Problem | undefined): unknown {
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
