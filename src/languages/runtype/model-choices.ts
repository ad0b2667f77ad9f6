import type { RuntypeDefinition } from "./definition.ts";
import { Fields, isSet } from "./fields.ts";
import type { Prompt } from "./prompt.ts";
import type { Step } from "./step.ts";

/** One place where a Flow or Agent chooses a model. */
interface ModelChoice {
  readonly role: "prompt" | "fallback" | "pool" | "embedding";
  readonly model: string;
  readonly node: Prompt | Step;
  readonly holder: Fields;
  readonly key: string;
  /** A temperature is set there, or inherited. */
  readonly hasTemperature: boolean;
}

function choice(role: ModelChoice["role"], node: Prompt | Step, holder: Fields, key: string): ModelChoice[] {
  const model = holder.text(key);
  if (model === undefined) return [];
  const temperature = holder.get("temperature") ?? (role === "fallback" ? node.config.get("temperature") : undefined);
  return [{ role, model, node, holder, key, hasTemperature: isSet(temperature) }];
}

function fallbacksOf(node: Prompt | Step): ModelChoice[] {
  return node.config
    .object("errorHandling")
    .objects("fallbacks")
    .filter((fallback) => fallback.choice("type", "model") === "model")
    .flatMap((fallback) => choice("fallback", node, fallback, "model"));
}

/** A prompt step's own choices belong to its prompt. */
export function modelChoicesAt(node: Prompt | Step): ModelChoice[] {
  if (node.kind === "step") {
    const embedding = choice("embedding", node, node.config, "embeddingModel");
    return node.type === "prompt" ? embedding : [...embedding, ...fallbacksOf(node)];
  }
  return [
    ...choice("prompt", node, node.config, "model"),
    ...fallbacksOf(node),
    ...choice("pool", node, node.tools.fields.object("subagentConfig"), "defaultModel"),
  ];
}

export function modelChoicesOf({ prompts, steps }: RuntypeDefinition): ModelChoice[] {
  return [...prompts, ...steps].flatMap(modelChoicesAt);
}

/** Whether anything in the definition has the model call tools. Artifacts are made by tools, too. */
export function attachesTools(definition: RuntypeDefinition): boolean {
  const capabilities = definition.kind === "agent" ? new Fields(definition.body).objects("capabilities") : [];
  return (
    capabilities.some((capability) => capability.get("enabled") !== false) ||
    definition.prompts.some((prompt) => prompt.tools.sources.length > 0 || prompt.artifactsEnabled)
  );
}
