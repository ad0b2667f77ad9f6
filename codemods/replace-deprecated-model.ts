import type { CatalogModel } from "../src/core/catalog.ts";
import type { Leave } from "../src/core/codemod.ts";
import { type Context, UNKNOWN_KEY_STATUS } from "../src/core/context.ts";
import type { JsonEdit, Span } from "../src/core/edit.ts";
import { formatPath } from "../src/core/json.ts";
import type { AblProblem } from "../src/languages/abl/problem.ts";
import type { AblDocument } from "../src/languages/abl/project.ts";
import * as abl from "../src/languages/abl/views/models.ts";
import { defineCodemod } from "../src/languages/define.ts";
import { isDeprecated, successorOf, whyUnusable } from "../src/languages/models.ts";
import type { RuntypeDefinition } from "../src/languages/runtype/definition.ts";
import * as runtype from "../src/languages/runtype/model-choices.ts";
import type { RuntypeProblem } from "../src/languages/runtype/problem.ts";
import { readSkill } from "../src/languages/runtype/skills.ts";

/** What a replacement must fit, in either language. */
interface Place {
  readonly model: string;
  readonly hasTemperature: boolean;
  mayUseTools(): boolean;
  edit(replacement: string): JsonEdit | Span | Leave;
}

/** Reads as the same text in both ABL dialects, quoted or bare. */
const PLAIN_NAME = /^[A-Za-z](?:[\w./:@-]*\w)?$/;

function placeInRuntype(
  definition: RuntypeDefinition,
  { node, at }: RuntypeProblem,
  { skills }: Context,
): Place | Leave | undefined {
  const choices = node && node.kind !== "text" ? runtype.modelChoicesAt(node) : [];
  const choice = choices.find(({ holder, key }) => formatPath(holder.pathOf(key)) === formatPath(at));
  if (!choice) return undefined;
  if (choice.role === "embedding") return { leave: "Stored vectors would stop matching those of another model." };
  const skillsMayHaveTools = (): boolean =>
    skills?.map(readSkill).some((tools) => "unreadable" in tools || tools.sources.length > 0) ?? true;
  return {
    ...choice,
    mayUseTools: () => runtype.attachesTools(definition) || (definition.kind === "agent" && skillsMayHaveTools()),
    edit: (text) => ({ op: "splice", at, start: 0, end: choice.model.length, text }),
  };
}

function placeInAbl(document: AblDocument, { node }: AblProblem): Place | Leave | undefined {
  const choice = abl.modelChoicesOf(document).find((each) => each.node === node);
  if (!choice?.model) return undefined;
  const { model, hasTemperature } = choice;
  if (node.shared)
    return { leave: "The name is under a YAML anchor or alias, so an edit would show in several places." };
  const offset = /^["']?/.exec(node.raw)?.[0].length ?? 0;
  if (!node.raw.startsWith(model, offset)) return { leave: "The name is written as a block, or with escapes." };
  const start = node.valueStart + offset;
  return {
    model,
    hasTemperature,
    mayUseTools: () => abl.attachesTools(document),
    edit: (text) =>
      PLAIN_NAME.test(text)
        ? { start, end: start + model.length, text }
        : { leave: "The replacement's name would need other quotes." },
  };
}

function misfit(old: CatalogModel, next: CatalogModel, place: Place, today: string): string | undefined {
  if (isDeprecated(next, today)) return "The replacement is deprecated too.";
  if (next.retiresOn !== undefined && !(old.retiresOn !== undefined && old.retiresOn < next.retiresOn)) {
    return "The replacement is not known to retire later than the old model.";
  }
  if (next.toolUse === false && place.mayUseTools()) {
    return "The replacement cannot use tools, and the definition has some, or its Skills are not known.";
  }
  if (place.hasTemperature && old.temperature === false && next.temperature !== false) {
    return "A temperature that the old model ignores would start to count.";
  }
  return undefined;
}

function accountObjection(old: CatalogModel, next: CatalogModel, { modelSettings }: Context): string | undefined {
  if (!modelSettings) {
    return "The account's model settings are not known, so the replacement may be switched off. Map sources.modelSettings or declare it none; for files, pass --models-enabled.";
  }
  const [oldKey, setting] = [modelSettings.get(old.id)?.keyStatus, modelSettings.get(next.id)];
  if (whyUnusable(setting)) return "The account has the replacement switched off, or has no key for it.";
  if (oldKey === UNKNOWN_KEY_STATUS) {
    return "The old model may run on the account's own key: map keyStatus in sources.modelSettings.";
  }
  if (oldKey === "custom" && setting?.keyStatus !== "custom") {
    return "The old model runs on the account's own key, and the replacement would not.";
  }
  return undefined;
}

export const replaceDeprecatedModel = defineCodemod({
  id: "replace-deprecated-model",
  fixes: "DEPRECATED_MODEL",
  kinds: ["flow", "agent", "abl"],
  revision: 2,
  summary:
    "Replaces a deprecated model with its `replacedBy` in the catalog or, when it has none, its `alias`. Each place is judged alone, in ABL too.",
  leaves:
    "An `embeddingModel`; a model with no replacement; any model when the account's settings are not known; a name under a YAML anchor. A replacement that the catalog lacks, is deprecated, retires no later, cannot use the definition's tools, honours a `temperature` that the old model ignores, is switched off or has no key, or is not on the account's own key while the old model is.",
  needs: ["modelSettings", "skills"],
  propose(document, problem, context) {
    const place =
      "tree" in document
        ? placeInAbl(document, problem as AblProblem)
        : placeInRuntype(document, problem as RuntypeProblem, context);
    if (!place || "leave" in place) return place;
    const { models } = context.catalog;
    const old = models.get(place.model);
    const id = old && successorOf(old);
    if (!old || id === undefined) return { leave: "The catalog names no replacement for the model." };
    const next = models.get(id);
    if (!next) return { leave: "The replacement is not in the catalog." };
    const leave = misfit(old, next, place, context.today) ?? accountObjection(old, next, context);
    if (leave) return { leave };
    const edit = place.edit(id);
    if ("leave" in edit) return edit;
    return {
      edits: [edit],
      shape: `${old.id} → ${id}`,
      effect: "Requests go to another model, whose answers, speed and price can differ.",
      behaviour: "changes",
    };
  },
});
