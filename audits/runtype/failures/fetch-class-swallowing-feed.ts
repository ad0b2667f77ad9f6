import { groupBy } from "../../../src/core/group-by.ts";
import type { JsonObject } from "../../../src/core/json.ts";
import { excerpt } from "../../../src/core/mask.ts";
import type { Example } from "../../../src/core/rule.ts";
import { defineRule } from "../../../src/languages/define.ts";
import type { RuntypeDefinition } from "../../../src/languages/runtype/definition.ts";
import { isSet } from "../../../src/languages/runtype/fields.ts";
import { outputOf } from "../../../src/languages/runtype/holdings.ts";
import { ifRunByRuntype } from "../../../src/languages/runtype/run-by-runtype.ts";
import type { Step } from "../../../src/languages/runtype/step.ts";
import { parseSource } from "../../../src/languages/runtype/template.ts";
import { holdsWord, wordsIn } from "../../../src/languages/runtype/words.ts";
import { flow, step } from "../examples.ts";
import { Reach } from "./reach.ts";

const FETCH_TYPES: ReadonlySet<string> = new Set(["fetch-url", "api-call", "crawl", "search"]);
const MAX_WORDS = 6;

const example = (setting: JsonObject): Example =>
  flow(
    "Refresh prices",
    step("fetch-url", "Fetch prices", {
      http: { method: "GET", url: "https://shop.example.com/prices.json" },
      outputVariable: "prices",
      ...setting,
    }),
    step("upsert-record", "Save prices", { recordType: "price-list", recordName: "current", sourceVariable: "prices" }),
  );

/** A dotted output name writes into the variable that it starts with. */
function variableOf(writer: Step): string | undefined {
  return outputOf(writer)?.split(".", 1)[0];
}

/** Finds the names that a script holds as whole words. One such as `price-list` is looked up by its run of words. */
function nameFinder(names: readonly string[]): (script: string) => string[] {
  const wordsOf = (name: string): string[] => wordsIn(name).slice(0, MAX_WORDS);
  const byWords = groupBy(names, (name) => wordsOf(name).join(" "));
  const lengths = new Set(names.map((name) => wordsOf(name).length));
  return (script) => {
    const words = wordsIn(script);
    const found = new Set<string>();
    for (const length of lengths) {
      words.forEach((word, at) => {
        for (const name of byWords.get(length === 1 ? word : words.slice(at, at + length).join(" ")) ?? [])
          found.add(name);
      });
    }
    return [...found].filter((name) => holdsWord(script, name));
  };
}

/** By variable, the steps that compute with it or store it. */
function consumersOf(definition: RuntypeDefinition, variables: readonly string[]): Map<string, Step[]> {
  const consumers = new Map(variables.map((variable): [string, Step[]] => [variable, []]));
  const namedIn = nameFinder([...consumers.keys()]);
  for (const transform of definition.stepsOfType("transform-data")) {
    for (const variable of namedIn(transform.config.text("script") ?? "")) consumers.get(variable)?.push(transform);
  }
  for (const upsert of definition.stepsOfType("upsert-record")) {
    const source = parseSource(upsert.config.text("sourceVariable") ?? "");
    for (const { variable } of source?.references ?? []) consumers.get(variable)?.push(upsert);
  }
  for (const text of definition.texts) {
    if (text.step?.type !== "update-record" || !/^updates(?:\.|$)/.test(text.slot)) continue;
    for (const { variable } of text.references) consumers.get(variable)?.push(text.step);
  }
  return consumers;
}

export const fetchClassSwallowingFeed = defineRule({
  code: "FETCH_CLASS_SWALLOWING_FEED",
  severity: "warning",
  consequence: "misbehaves-silently",
  kinds: ["flow", "agent"],
  standing: "vendor",
  explanation: {
    title: "Failed fetch passes for an empty result",
    what: "A `fetch-url`, `api-call`, `crawl` or `search` step sets no `errorHandling`, and its output can reach a script, an `upsert-record` or the `updates` of an `update-record` before it is overwritten.",
    harm: "These steps carry on after a failure. The script works on nothing, or good data in a record is replaced by nothing, and the run still succeeds.",
    cure: "Set `errorHandling` to `fail`. If an empty result is fine, say so with `continue`.",
    customer:
      "When one of your steps cannot fetch its data, the Flow carries on with an empty result and may save it. Please set that step's Error Handling to Stop on error.",
    examples: { bad: example({}), good: example({ errorHandling: { onError: "fail" } }) },
  },
  check: ifRunByRuntype((definition, run) => {
    const swallows = ({ type, config }: Step): boolean => FETCH_TYPES.has(type) && !isSet(config.get("errorHandling"));
    const fetches = definition.steps.filter(swallows);
    if (fetches.length === 0) return;
    const writers = groupBy(definition.steps, variableOf);
    const variables = fetches.flatMap((fetch) => variableOf(fetch) ?? []);
    for (const [name, readers] of consumersOf(definition, variables)) {
      if (readers.length === 0) continue;
      const ownWriters = writers.get(name) ?? [];
      const reach = new Reach(name, ownWriters, readers);
      for (const fetch of ownWriters.filter(swallows)) {
        const fed = reach.readersOf(fetch);
        if (fed.length === 0) continue;
        const variable = excerpt(name);
        const labels = fed.map(({ label }) => label);
        const named = labels.length > 2 ? `${labels.slice(0, 2).join(", ")} and more` : labels.join(" and ");
        run.report({
          node: fetch,
          at: fetch.path,
          message: `The step sets no errorHandling, so after a failure "${variable}" goes on to ${named} as an empty result. Set errorHandling to "fail", or to "continue" if that is meant.`,
          customer: `If this step fails, the Flow carries on and passes an empty "${variable}" to ${named}, as if nothing had been found. Please set its Error Handling to "Stop on error", or to "Continue on error" if that is what you want.`,
          details: { variable, consumers: labels.map((label) => label.slice(1, -1)) },
        });
      }
    }
  }),
});
