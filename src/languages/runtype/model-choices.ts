import type { RuntypeDefinition } from "./definition.ts";
import { Fields, isSet } from "./fields.ts";
import type { Prompt } from "./prompt.ts";
import type { Step } from "./step.ts";

type Role = "prompt" | "fallback" | "pool" | "embedding";

/** One place where a Flow or Agent chooses a model. */
interface ModelChoice {
  readonly role: Role;
  readonly model: string;
  readonly node: Prompt | Step;
  readonly holder: Fields;
  readonly key: string;
  /** A temperature is set there, or inherited. */
  readonly hasTemperature: boolean;
}

function addChoice(choices: ModelChoice[], role: Role, node: Prompt | Step, holder: Fields, key: string): void {
  const model = holder.text(key);
  if (model === undefined) return;
  const temperature = holder.get("temperature") ?? (role === "fallback" ? node.config.get("temperature") : undefined);
  choices.push({ role, model, node, holder, key, hasTemperature: isSet(temperature) });
}

function addFallbacks(choices: ModelChoice[], node: Prompt | Step): void {
  if (node.config.get("errorHandling") === undefined) return;
  for (const fallback of node.config.object("errorHandling").objects("fallbacks")) {
    if (fallback.choice("type", "model") === "model") addChoice(choices, "fallback", node, fallback, "model");
  }
}

/** A prompt step's own choices belong to its prompt. */
export function modelChoicesAt(nodes: readonly (Prompt | Step)[]): ModelChoice[] {
  const choices: ModelChoice[] = [];
  for (const node of nodes) {
    if (node.kind === "step") {
      addChoice(choices, "embedding", node, node.config, "embeddingModel");
      if (node.type !== "prompt") addFallbacks(choices, node);
    } else {
      addChoice(choices, "prompt", node, node.config, "model");
      addFallbacks(choices, node);
      addChoice(choices, "pool", node, node.tools.fields.object("subagentConfig"), "defaultModel");
    }
  }
  return choices;
}

export function modelChoicesOf({ prompts, steps }: RuntypeDefinition): ModelChoice[] {
  return modelChoicesAt([...prompts, ...steps]);
}

/** Whether anything in the definition has the model call tools. Artifacts are made by tools, too. */
export function attachesTools(definition: RuntypeDefinition): boolean {
  const capabilities = definition.kind === "agent" ? new Fields(definition.body).objects("capabilities") : [];
  return (
    capabilities.some((capability) => capability.get("enabled") !== false) ||
    definition.prompts.some((prompt) => prompt.tools.sources.length > 0 || prompt.artifactsEnabled)
  );
}
