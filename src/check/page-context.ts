import { type AccountFacts, buildContext, type Context, type ContextSource } from "../core/context.ts";
import {
  type ContextAnswer,
  type ContextRows,
  type ContextRowTypes,
  STORED_SOURCES,
  type StoredSource,
} from "../core/context-lookup.ts";
import type { Reading } from "../core/language.ts";
import { parseStored } from "../core/stored-json.ts";
import { isUnreadable, tryReading } from "../core/unreadable.ts";
import type { RuleSet } from "./rule-set.ts";

type Fact<Source extends StoredSource> = NonNullable<AccountFacts[Source]>[number];

const FACT_OF_ROW: { readonly [Source in StoredSource]: (row: ContextRowTypes[Source]) => Fact<Source> } = {
  collections: ({ slug, schema, schemaVersion, validationMode }) => ({
    slug,
    schema: parseStored(schema),
    schemaVersion,
    validationMode,
  }),
  agents: (row) => ({
    ...row,
    config: parseStored(row.config),
    externalConfig: row.externalConfig === undefined ? undefined : parseStored(row.externalConfig),
  }),
  surfaces: (row) => row,
  skills: (row) => ({ id: row.id, config: parseStored(row.config) }),
  modelSettings: (row) => row,
};

/** Turns a page's context rows into each definition's context. A row that several definitions share is parsed once. */
export class PageContext {
  readonly #ruleSet: RuleSet;
  readonly #rows: ContextRows;
  readonly #facts = new Map<object, object>();

  constructor(ruleSet: RuleSet, rows: ContextRows) {
    this.#ruleSet = ruleSet;
    this.#rows = rows;
  }

  /** `index` is the unit's place among the wants. What it brought along stands where the store has nothing. */
  of(index: number, own: Pick<Reading, "facts" | "gaps">): Context {
    const facts: Partial<Record<ContextSource, unknown>> = { ...own.facts };
    const gaps = { ...own.gaps };
    for (const source of STORED_SOURCES) {
      const answer = this.#rows[source]?.[index];
      const read = answer && this.#read(source, answer);
      if (read && isUnreadable(read)) gaps[source] = `one of its ${source} is unreadable: ${read.unreadable}`;
      else if (read) facts[source] = read;
    }
    return { gaps, trace: { readsDate: false, crashed: false }, ...buildContext(this.#ruleSet, facts as AccountFacts) };
  }

  rowsOf(index: number, sources: readonly ContextSource[]): ContextRows {
    const stored = STORED_SOURCES.filter((source) => sources.includes(source) && this.#rows[source]);
    return Object.fromEntries(stored.map((source) => [source, this.#rows[source]?.slice(index, index + 1)]));
  }

  #read(source: StoredSource, answer: ContextAnswer<object>): ContextAnswer<object> {
    if ("unreadable" in answer || answer.length === 0) return answer;
    return tryReading(() => answer.map((row) => this.#fact(source, row)));
  }

  #fact(source: StoredSource, row: object): object {
    const fact = this.#facts.get(row) ?? FACT_OF_ROW[source](row as never);
    this.#facts.set(row, fact);
    return fact;
  }
}
