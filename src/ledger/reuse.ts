import type { ContextSource } from "../core/context.ts";
import type { Kind, Unit } from "../core/definition.ts";
import type { SightedFleet, Sighting } from "../core/fleet.ts";
import { keyOf } from "../core/row-key.ts";
import type { AuditedPage } from "./audited-page.ts";
import { type Batch, decodePairs } from "./batches.ts";
import { type KeptVerdict, keptVerdict } from "./kept-verdict.ts";
import { encodeLedger } from "./ledger.ts";
import { ContextDigests, type ReuseRecord } from "./reuse-record.ts";
import { digestsOf } from "./unit-digests.ts";

export interface Tonight {
  readonly fleet: SightedFleet;
  readonly today: string;
  /** The context that a check of each kind is given. */
  needs(kind: Kind): readonly ContextSource[];
}

/** Verdicts that still hold. */
class ReusedPage {
  readonly #verdicts: KeptVerdict[] = [];
  readonly #records: ReuseRecord[] = [];

  add(record: ReuseRecord, now: Omit<Sighting, "stamp">, stamp: string | undefined): void {
    for (const id of record.sources ?? [record.id]) this.#verdicts.push(keptVerdict(now, id));
    if (stamp === record.stamp) {
      this.#records.push(record);
    } else {
      const { account, kind, id, stamp: _earlier, ...rest } = record;
      this.#records.push({ account, kind, id, stamp, ...rest });
    }
  }

  result(): AuditedPage {
    return {
      units: this.#records.length,
      definitions: this.#verdicts.length,
      reused: this.#verdicts.length,
      ownerless: 0,
      ledger: encodeLedger(this.#verdicts),
      records: encodeLedger(this.#records),
      blindSpots: [],
      namedModels: this.#records.flatMap(({ models = [] }) => models),
    };
  }
}

/** The records whose context is the same tonight. An unchanged unit names the same rows, so those are asked for. */
async function withSameContext(records: readonly ReuseRecord[], { fleet, needs }: Tonight): Promise<Set<ReuseRecord>> {
  const rows = await fleet.lookUp(
    records.map(({ kind, account, id, agentIds = [], collectionSlugs = [] }) => ({
      kind,
      account,
      id,
      sources: needs(kind),
      agentIds,
      collectionSlugs,
    })),
  );
  const digests = new ContextDigests();
  return new Set(records.filter(({ context }, index) => digests.of(rows, index) === context));
}

/**
 * Takes tonight's sightings, paired with the baseline's records. Hands `check` the units that have to be checked, and
 * returns the rest. A unit is fetched unless its stamp vouches for it, and then its digest decides.
 */
export async function reuseBatch(
  batch: Batch,
  tonight: Tonight,
  check: (unit: Unit) => Promise<void>,
): Promise<AuditedPage> {
  const pairs = [...decodePairs<Sighting, ReuseRecord>(batch)];
  const isCurrent = ({ day = tonight.today }: ReuseRecord): boolean => day === tonight.today;
  const candidates = pairs.flatMap(([sighting, record]) => (sighting && record && isCurrent(record) ? record : []));
  const standing = await withSameContext(candidates, tonight);

  const reused = new ReusedPage();
  const doubted: Sighting[] = [];
  const unproven = new Map<string, ReuseRecord>();
  for (const [sighting, record] of pairs) {
    if (!sighting) continue;
    const stands = record !== undefined && standing.has(record);
    if (stands && sighting.stamp !== undefined && sighting.stamp === record.stamp) {
      reused.add(record, sighting, sighting.stamp);
    } else {
      doubted.push(sighting);
      if (stands) unproven.set(record.kind + keyOf(record), record);
    }
  }

  for await (const page of tonight.fleet.pagesOf(doubted)) {
    for (const unit of page) {
      const record = unproven.get(unit.kind + keyOf(unit));
      if (record && record.unit === digestsOf(unit).whole)
        reused.add(record, unit, unit.kind === "abl" ? undefined : unit.stamp);
      else await check(unit);
    }
  }
  return reused.result();
}
