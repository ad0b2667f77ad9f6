import type { References } from "../../core/context-lookup.ts";
import type { Definition } from "../../core/definition.ts";
import type { JsonEdit } from "../../core/edit.ts";
import type { Language, Reading } from "../../core/language.ts";
import { modelsInSkills } from "./bound-skills.ts";
import { jsonEditor } from "./editor.ts";
import { runtypeFiles } from "./files/index.ts";
import { locate } from "./locate.ts";
import { mentionsIn } from "./mentions.ts";
import { namedModels } from "./model-uses.ts";
import type { RuntypeSite } from "./problem.ts";
import { referencesOf } from "./references.ts";
import { type RuntypeSource, readDefinition } from "./source.ts";
import { versionKeyObstacle } from "./version-keys.ts";

function wants({ draft, published = draft }: Reading<RuntypeSource>): References {
  return referencesOf((published === draft ? draft : [...draft, ...published]).flatMap(({ documents }) => documents));
}

export const runtype: Language<Definition, RuntypeSource, RuntypeSite, JsonEdit> = {
  kinds: ["flow", "agent"],
  files: runtypeFiles,
  read: readDefinition,
  wants,
  locate,
  uses: namedModels,
  usesThroughSkills: modelsInSkills,
  mentions: mentionsIn,
  obstacleToPublishing: versionKeyObstacle,
  editor: jsonEditor,
};
