import { eachMember, type JsonPath } from "../../core/json.ts";
import type { NamedModel } from "../../core/language.ts";
import { memoize } from "../../core/memoize.ts";
import type { RuntypeDefinition } from "./definition.ts";
import type { RuntypeSite } from "./problem.ts";
import { isTemplate } from "./template.ts";

interface Visit {
  readonly value: object;
  readonly key?: string | number;
  readonly parent?: Visit;
}

const MODEL_KEY = /model(?:s|_?ids?)?$/i;
/** Runtype's own keys for a model, beside a prompt's. A template under another, such as `carModel`, is customer data. */
const OWN_MODEL_KEY = /^(default|embedding)_?model$/i;

export function isModelKey(key: unknown): boolean {
  return typeof key === "string" && MODEL_KEY.test(key);
}

function isModelSetting(holder: Visit, key: string): boolean {
  return OWN_MODEL_KEY.test(key) || (key === "model" && holder.parent?.key === "fallbacks");
}

function pathOf(visit: Visit, last: string | number): JsonPath {
  const path: (string | number)[] = [last];
  for (let at: Visit | undefined = visit; at?.key !== undefined; at = at.parent) path.push(at.key);
  return path.reverse();
}

/**
 * Every place that names a model. It goes by the key's name, not by known places, since a fallback, a
 * subagent's default or an embedding model breaks on the retirement date just as a prompt's model does.
 */
export const namedModels = memoize(({ body, prompts }: RuntypeDefinition): NamedModel<RuntypeSite>[] => {
  const found: NamedModel<RuntypeSite>[] = [];
  const promptConfigs = new Set<unknown>(prompts.map(({ config }) => config.raw));
  const pending: Visit[] = typeof body === "object" && body !== null ? [{ value: body }] : [];
  const search = (visit: Visit): void => {
    // A list of models, or a map from each task to its model.
    const holdsModels = isModelKey(visit.key);
    eachMember(visit.value, (value, key) => {
      if (typeof value === "object" && value !== null) pending.push({ value, key, parent: visit });
      if (typeof value !== "string" || !(holdsModels || isModelKey(key))) return;
      const isGuess = !isModelSetting(visit, String(key)) && !(key === "model" && promptConfigs.has(visit.value));
      const model = isTemplate(value) ? null : value;
      if (model !== null || !isGuess) found.push({ model, site: { at: pathOf(visit, key) }, isGuess });
    });
  };
  for (let visit = pending.pop(); visit; visit = pending.pop()) search(visit);
  return found;
});
