import { type ContextLookup, type ContextRows, type ContextWant, NO_REFERENCES } from "../core/context-lookup.ts";
import type { Unit } from "../core/definition.ts";
import type { Reading } from "../core/language.ts";
import { CheckedVersion } from "./checked-version.ts";
import { PageContext } from "./page-context.ts";
import { byKind, type KindRules, type RuleSet } from "./rule-set.ts";

export interface CheckedUnit {
  readonly unit: Unit;
  readonly rules: KindRules;
  readonly reading: Reading;
  readonly draft: CheckedVersion;
  /** Absent when nothing is published. It is the draft itself when the two are the same. */
  readonly published: CheckedVersion | undefined;
  /** What the store was asked about the unit. */
  readonly want: ContextWant;
  /** The store's answer for some sources, as if it had been asked about this unit alone. */
  contextRows(sources: ContextWant["sources"]): ContextRows;
}

/** `index` is the place of `want` among those that `contexts` answers. */
function checkUnit(
  { unit, rules, want }: Pick<CheckedUnit, "unit" | "rules" | "want">,
  reading: Reading,
  contexts: PageContext,
  index: number,
): CheckedUnit {
  const context = contexts.of(index, reading);
  const draft = new CheckedVersion(rules, reading.draft, context);
  const published =
    reading.published === reading.draft
      ? draft
      : reading.published && new CheckedVersion(rules, reading.published, context);
  return { unit, rules, reading, draft, published, want, contextRows: (sources) => contexts.rowsOf(index, sources) };
}

/**
 * Reads and checks each unit of a page, and lists what `conclude` makes of each. A unit that turns out to name an Agent
 * or a collection waits for a second round of context, and is read again: holding its reading costs more than that.
 * So `conclude` is not called in the page's order.
 */
export async function checkPage<Result>(
  units: readonly Unit[],
  ruleSet: RuleSet,
  lookUp: ContextLookup,
  conclude: (checked: CheckedUnit) => Result,
): Promise<Result[]> {
  const page = units.map((unit, position) => {
    const { kind, account, id } = unit;
    const rules = byKind(ruleSet)[kind];
    return { unit, position, rules, want: { kind, account, id, sources: rules.needs, ...NO_REFERENCES } };
  });
  const contextsOf = async (some: typeof page): Promise<PageContext> =>
    new PageContext(ruleSet, some.length > 0 ? await lookUp(some.map(({ want }) => want)) : {});
  const results = new Array<Result>(units.length);
  const waiting: typeof page = [];

  const firstRound = await contextsOf(page);
  for (const each of page) {
    const reading = each.rules.language.read(each.unit);
    const named = each.rules.language.wants(reading);
    if (named.agentIds.length > 0 || named.collectionSlugs.length > 0) {
      waiting.push({ ...each, want: { ...each.want, ...named } });
    } else {
      results[each.position] = conclude(checkUnit(each, reading, firstRound, each.position));
    }
  }

  const secondRound = await contextsOf(waiting);
  for (const [index, each] of waiting.entries()) {
    results[each.position] = conclude(checkUnit(each, each.rules.language.read(each.unit), secondRound, index));
  }
  return results;
}
