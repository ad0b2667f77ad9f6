import type { Trace } from "../core/context.ts";
import { type ContextRows, type References, STORED_SOURCES } from "../core/context-lookup.ts";
import { type Kind, textsOf, type Unit } from "../core/definition.ts";
import { strongDigest } from "../core/digest.ts";
import type { Outcome } from "../core/entry.ts";
import { excerpt } from "../core/mask.ts";
import { NO_ACCOUNT } from "../core/scope.ts";
import { blindSpotsOf } from "./blind-spots.ts";

/** JSON Lines, in the ledger's order. It has a line for each unit whose verdict a later run may reuse. */
export const REUSE_FILE = "reuse.jsonl";

/** What the verdict on one unit rests on, beside the report's basis. The verdict itself is in the ledger. */
export interface ReuseRecord extends Partial<References> {
  readonly account: string;
  readonly kind: Kind;
  readonly id: string;
  readonly stamp?: string;
  /** Digests of the unit, and of the context that it was given. */
  readonly unit: string;
  readonly context: string;
  /** The only day on which it holds, if a plugin read the date. */
  readonly day?: string;
  /** The ids of an ABL project's sources, under which the ledger lists it. */
  readonly sources?: readonly string[];
  /** As in `AuditedPage.namedModels`. */
  readonly models?: readonly string[];
}

/** What checking a unit showed. */
interface Checking {
  readonly outcomes: readonly Outcome[];
  readonly references: References;
  /** Digests of the unit, and of its context. */
  readonly digest: string;
  readonly context: string | undefined;
  readonly trace: Trace | undefined;
  readonly models: readonly string[];
  readonly today: string;
}

/** Digests the context of a page's units. A row that many of them share is read once. */
export class ContextDigests {
  readonly #rows = new Map<object, string>();
  readonly #digests = new Map<string, string>();

  /** `index` is the unit's place among the wants. Undefined if some of its context could not be fetched. */
  of(rows: ContextRows, index: number): string | undefined {
    let text = "";
    for (const source of STORED_SOURCES) {
      const answer = rows[source]?.[index];
      if (!answer) continue;
      if ("unreadable" in answer) return undefined;
      text += `\n${source}`;
      for (const row of answer) text += ` ${this.#ofRow(row)}`;
    }
    const digest = this.#digests.get(text) ?? strongDigest(text);
    this.#digests.set(text, digest);
    return digest;
  }

  #ofRow(row: object): string {
    const digest = this.#rows.get(row) ?? strongDigest(JSON.stringify(row));
    this.#rows.set(row, digest);
    return digest;
  }
}

function orAbsent(items: readonly string[]): readonly string[] | undefined {
  return items.length > 0 ? items : undefined;
}

/** Undefined for a verdict that may not be reused: it came from a crash, or from a text that was not fetched. */
export function reuseRecordOf(unit: Unit, checking: Checking): ReuseRecord | undefined {
  const { outcomes, references, digest, context, trace, models, today } = checking;
  const { agentIds, collectionSlugs } = references;
  if (!trace || trace.crashed || context === undefined) return undefined;
  if (textsOf(unit).some((text) => typeof text === "object" && text !== null)) return undefined;
  // These may stand in for definitions that were not seen, which each run must count for itself.
  if (unit.account === NO_ACCOUNT || blindSpotsOf(outcomes).length > 0) return undefined;
  // These are a customer's texts, which a report may hold only where masking leaves them as they are.
  if ([...agentIds, ...collectionSlugs, ...models].some((text) => excerpt(text, 200) !== text)) return undefined;
  return {
    account: unit.account,
    kind: unit.kind,
    id: unit.id,
    stamp: unit.kind === "abl" ? undefined : unit.stamp,
    unit: digest,
    context,
    agentIds: orAbsent(agentIds),
    collectionSlugs: orAbsent(collectionSlugs),
    day: trace.readsDate ? today : undefined,
    sources: unit.kind === "abl" ? unit.sources.map(({ id }) => id) : undefined,
    models: orAbsent(models),
  };
}
