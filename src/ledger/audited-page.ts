import type { StoredText, Unit } from "../core/definition.ts";
import type { Outcome } from "../core/entry.ts";
import { NO_ACCOUNT } from "../core/scope.ts";
import { parseStored } from "../core/stored-json.ts";
import { isUnreadable, tryReading } from "../core/unreadable.ts";
import { blindSpotsOf } from "./blind-spots.ts";
import { encodeLedger } from "./ledger.ts";
import type { ReuseRecord } from "./reuse-record.ts";

/** What one page of units adds to a run. */
export interface AuditedPage {
  readonly units: number;
  readonly definitions: number;
  /** How many of those have the baseline's verdict. */
  readonly reused: number;
  readonly ownerless: number;
  /** A line per definition, not yet sorted or compared. */
  readonly ledger: Uint8Array;
  /** A line for each unit whose verdict a later run may reuse. */
  readonly records: Uint8Array;
  readonly blindSpots: readonly string[];
  /** A model appears once for each definition that names it. */
  readonly namedModels: readonly string[];
}

/** Whether the unit has no account only because what would name it could not be read. */
function hasUnknownAccount(unit: Unit): boolean {
  if (unit.account !== NO_ACCOUNT) return false;
  const isUnfetched = (text: StoredText): boolean => typeof text === "object" && text !== null;
  if (unit.kind !== "abl") return isUnfetched(unit.draft);
  // In a folder, the project's settings name its account.
  const hasBrokenSettings = isUnreadable(tryReading(() => ({ settings: parseStored(unit.settings ?? null) })));
  return hasBrokenSettings || unit.sources.some(({ id, text }) => id === unit.id && isUnfetched(text));
}

export function auditedPage(
  units: readonly Unit[],
  outcomes: readonly Outcome[],
  namedModels: readonly string[],
  records: readonly ReuseRecord[],
): AuditedPage {
  return {
    units: units.length,
    definitions: outcomes.length,
    reused: 0,
    ownerless: units.filter(hasUnknownAccount).length,
    ledger: encodeLedger(outcomes),
    records: encodeLedger(records),
    blindSpots: blindSpotsOf(outcomes),
    namedModels,
  };
}
