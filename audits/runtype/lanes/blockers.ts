import { formatPath, type JsonObject } from "../../../src/core/json.ts";
import { excerpt } from "../../../src/core/mask.ts";
import { ASSUMED_KEYS, ASSUMED_LANE_REASONS } from "../../../src/languages/runtype/assumed.ts";
import {
  type AgentDefinition,
  type RuntypeDefinition,
  UNKNOWN_MODE,
} from "../../../src/languages/runtype/definition.ts";
import { isSet, type Place, pathTo } from "../../../src/languages/runtype/fields.ts";
import type { RuntypeRun } from "../../../src/languages/runtype/problem.ts";
import { readSandbox } from "../../../src/languages/runtype/sandbox.ts";
import { STEP_TYPES, type Step } from "../../../src/languages/runtype/step.ts";
import { readVectorStore } from "../../../src/languages/runtype/vectors.ts";

/** A capability that the runtime lane, the only engine, cannot host. */
export interface Blocker {
  readonly reason: string;
  readonly what: string;
  /** The change that removes it. It follows "please". */
  readonly cure: string;
  readonly place: Place;
  /** A Flow can pause where its dispatch has durable hosting. */
  readonly isPause?: boolean;
}

type Cause = Omit<Blocker, "place">;

function weaviateIn({ label }: Step): Cause {
  return {
    reason: ASSUMED_LANE_REASONS.weaviate,
    what: "a vector step routed to Weaviate",
    cure: `switch the step ${label} to pgvector`,
  };
}

function causesIn(step: Step, pauseCounts: boolean): Cause[] {
  const { type, config } = step;
  switch (type) {
    case "wait-until":
    case "crawl":
      return pauseCounts
        ? [
            {
              reason: `ineligible:${type}`,
              what: `a ${type} step`,
              cure: `remove or replace the step ${step.label}`,
              isPause: true,
            },
          ]
        : [];
    case "transform-data":
      return readSandbox(config).lacksExecutor
        ? [
            {
              reason: ASSUMED_LANE_REASONS.transform,
              what: "a script that its sandbox cannot run",
              cure: `rewrite the script of ${step.label} in JavaScript`,
            },
          ]
        : [];
    case "vector-search":
      return config.choice(ASSUMED_KEYS.searchStore) === "weaviate" ? [weaviateIn(step)] : [];
    case "store-vector": {
      const causes = readVectorStore(step).destination === "weaviate" ? [weaviateIn(step)] : [];
      if (isSet(config.get(ASSUMED_KEYS.vectorId))) return causes;
      return [
        ...causes,
        {
          reason: ASSUMED_LANE_REASONS.vectorId,
          what: "a store-vector step with no vector id",
          cure: `set ${ASSUMED_KEYS.vectorId} on the step ${step.label}`,
        },
      ];
    }
    default:
      return [];
  }
}

/** Disabled steps do not count. A Flow can pause inside a branch, and an Agent cannot pause at all. */
export function blockersIn(definition: RuntypeDefinition): Blocker[] {
  const blockers: Blocker[] = [];
  for (const step of definition.steps) {
    if (step.disabled) continue;
    for (const cause of causesIn(step, step.topLevel || definition.kind === "agent")) {
      blockers.push({ place: step.fields.place, ...cause });
    }
  }
  for (const { step, tools } of definition.prompts) {
    for (const tool of tools.runtimeTools) {
      const { type, config, fields } = tool;
      const sandbox = type === "custom" && !step?.disabled && readSandbox(config);
      if (!sandbox || !(sandbox.inContainer || sandbox.otherLanguage)) continue;
      const what = "a custom tool that needs a container or another language than JavaScript";
      const cure = `make the tool "${tool.label}" plain JavaScript in the default sandbox`;
      blockers.push({ reason: ASSUMED_LANE_REASONS.customTool, what, cure, place: fields.place });
    }
  }
  return blockers;
}

/** A definition's own steps of an unknown type have another code, so these count only for a Flow that runs it. */
export function unknownStepsIn({ steps }: RuntypeDefinition): Blocker[] {
  return steps
    .filter(({ type, disabled }) => !disabled && !STEP_TYPES.has(type))
    .map(({ type, fields, label }) => ({
      reason: ASSUMED_LANE_REASONS.stepType,
      what: `a step of the unknown type "${excerpt(type)}"`,
      cure: `replace the step ${label}`,
      place: fields.place,
    }));
}

/**
 * Claude Managed Agents and delegating external ones have engines of their own.
 * Call it last, since it may leave the rule undecided.
 */
export function runsOnLane({ mode }: AgentDefinition, run: RuntypeRun): boolean {
  if (mode === "unknown") run.undecided(UNKNOWN_MODE);
  return mode === "runtype" || mode === "managed";
}

const MOST_LISTED = 20;
const MOST_CURES = 5;

function curesOf(blockers: readonly Blocker[]): string {
  const cures = [...new Set(blockers.map(({ cure }) => cure))];
  const rest = cures.length - MOST_CURES;
  return cures.slice(0, MOST_CURES).join(", and ") + (rest > 0 ? `, then ask us for the other ${rest}` : "");
}

/** Each capability once, with its cure, and the `details` of the one finding that covers them all. */
export function summarise(blockers: readonly Blocker[]): { what: string; cures: string; details: JsonObject } {
  return {
    what: [...new Set(blockers.map(({ what }) => what))].slice(0, MOST_LISTED).join("; "),
    cures: curesOf(blockers),
    details: {
      reasons: [...new Set(blockers.map(({ reason }) => reason))],
      paths: [...new Set(blockers.map(({ place }) => place))]
        .slice(0, MOST_LISTED)
        .map((place) => excerpt(formatPath(pathTo(place)), 200)),
    },
  };
}
