import type { Definition, StoredText } from "../../core/definition.ts";
import { UnreadableError } from "../../core/errors.ts";
import { type Identity, MAX_NAME_LENGTH } from "../../core/finding.ts";
import type { Reading, Source } from "../../core/language.ts";
import { excerpt } from "../../core/mask.ts";
import { parseStored } from "../../core/stored-json.ts";
import { isUnreadable, tryReading } from "../../core/unreadable.ts";
import type { RuntypeDefinition } from "./definition.ts";
import { readRuntype } from "./read.ts";

/** One version of a Flow or Agent. It reads as one document. */
export interface RuntypeSource extends Source<RuntypeDefinition> {
  readonly stored: Definition;
}

function parseExternalConfig(text: StoredText | undefined): unknown {
  try {
    return text === undefined ? undefined : parseStored(text);
  } catch (error) {
    throw new UnreadableError(`its externalConfig is unreadable: ${(error as Error).message}`);
  }
}

function readVersion(stored: Definition, owner: Identity, text: StoredText): RuntypeSource[] {
  const { kind, name, agentType, externalConfig, importVariables } = stored;
  const read = tryReading(() => {
    const envelope = { name, agentType, externalConfig: parseExternalConfig(externalConfig), importVariables };
    return readRuntype(kind, parseStored(text), envelope);
  });
  return [
    isUnreadable(read)
      ? { stored, owner, text, documents: [], unreadable: read }
      : { stored, owner, text, documents: [read], unread: read.unread },
  ];
}

export function readDefinition(stored: Definition): Reading<RuntypeSource> {
  const { account, kind, id, name, origin, lastRunAt, facts } = stored;
  const owner = { account, kind, id, name: excerpt(name, MAX_NAME_LENGTH), file: origin?.file, lastRunAt };
  const draft = readVersion(stored, owner, stored.draft);
  if (stored.published === "same-as-draft") return { draft, published: draft, facts };
  return { draft, published: stored.published && readVersion(stored, owner, stored.published.text), facts };
}
