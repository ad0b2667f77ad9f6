import { hash } from "node:crypto";
import type { Unit } from "../core/definition.ts";
import { shortened, strongDigest } from "../core/digest.ts";

export interface UnitDigests {
  /** Covers all that the check is given of the unit, whatever fields it gains, but for what no rule can see. */
  readonly whole: string;
  /** By the id of each of its definitions, covers all that a customer edits there. */
  readonly byId: ReadonlyMap<string, string>;
}

/** The reason why a text is unreadable is left out, since a release may reword it. */
function hashOfTexts(texts: readonly unknown[]): string {
  return hash("sha256", texts.map((text) => (typeof text === "string" ? text : text ? "unreadable" : "")).join("\0"));
}

function hashesOf(unit: Unit): [id: string, hash: string][] {
  if (unit.kind === "abl") return unit.sources.map(({ id, text }) => [id, hashOfTexts([text])]);
  const { id, draft, published, agentType, externalConfig } = unit;
  const live = typeof published === "object" ? published.text : published;
  return [[id, hashOfTexts([draft, live, agentType, externalConfig])]];
}

export function digestsOf(unit: Unit): UnitDigests {
  const hashes = hashesOf(unit);
  // The hashes stand for the draft, which is most of a unit.
  const isLeftOut = ([key, value]: [string, unknown]): boolean =>
    value === undefined || key === "lastRunAt" || key === "stamp" || (key === "draft" && typeof value === "string");
  const rest = Object.entries(unit).filter((field) => !isLeftOut(field));
  return {
    whole: strongDigest(JSON.stringify([rest, hashes])),
    byId: new Map(hashes.map(([id, each]) => [id, shortened(each)])),
  };
}
