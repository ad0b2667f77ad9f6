import type { CatalogModel } from "../../../src/core/catalog.ts";
import type { JsonObject } from "../../../src/core/json.ts";
import type { Example } from "../../../src/core/rule.ts";
import type { RuntypeDefinition } from "../../../src/languages/runtype/definition.ts";
import type { RuntypeProblem, RuntypeRun } from "../../../src/languages/runtype/problem.ts";
import type { Prompt } from "../../../src/languages/runtype/prompt.ts";
import { flow, prompt } from "../examples.ts";

export const MODEL_ASSUMPTIONS =
  "An Agent's config is judged as a prompt step is. Fallback models, and models that the catalog does not list, are not judged.";

type Report = (problem: RuntypeProblem) => void;

/** Calls `judge` for each prompt whose model is in the catalog. Every finding's `details` names the model. */
export function judgeModels(
  { prompts }: RuntypeDefinition,
  run: RuntypeRun,
  judge: (prompt: Prompt, model: CatalogModel, report: Report) => void,
): void {
  for (const prompt of prompts) {
    const model = prompt.model === undefined ? undefined : run.catalog.models.get(prompt.model);
    if (!model) continue;
    judge(prompt, model, (problem) =>
      run.report({ node: prompt, ...problem, details: { model: model.id, ...problem.details } }),
    );
  }
}

export const ADAPTIVE_MODEL: CatalogModel = {
  id: "claude-sonnet-5",
  provider: "anthropic",
  temperature: false,
  reasoning: "optional",
  adaptiveThinking: true,
  efforts: ["low", "medium", "high", "xhigh", "max"],
};

/** A one-prompt Flow with the catalog entries that it depends on. */
export function modelExample(config: JsonObject, ...models: CatalogModel[]): Example {
  const classify = prompt("Classify message", {
    userPrompt: "Is this a bug report, a question or feedback? {{message}}",
    outputVariable: "category",
    ...config,
  });
  return { ...flow("Inbox triage", classify), catalog: { models } };
}
