import { expect, test } from "vitest";
import type { Definition } from "../../src/core/definition.ts";
import { digestsOf } from "../../src/ledger/unit-digests.ts";

const AGENT: Definition = { kind: "agent", account: "a", id: "x", name: "Help", lastRunAt: null, draft: "{}" };

test("a unit's digest follows everything but its last run and stamp", () => {
  const changes: Partial<Definition>[] = [
    {},
    { draft: "{ }" },
    { draft: "" },
    { draft: null },
    { draft: "unreadable" },
    { draft: { unreadable: "it is too large" } },
    { draft: "{}\0a" },
    { published: { text: "a" } },
    { published: { text: "same-as-draft" } },
    { published: "same-as-draft" },
    { agentType: "external" },
    { agentType: null },
    { externalConfig: "{}" },
    { externalConfig: null },
    { name: "Helper" },
  ];
  const digests = changes.map((change) => digestsOf({ ...AGENT, ...change }).whole);
  expect(new Set(digests).size).toBe(changes.length);
  expect(digestsOf({ ...AGENT, lastRunAt: "2026-01-01T00:00:00Z", stamp: "7" }).whole).toBe(digests[0]);
});

test("a definition's digest stays as stored ledgers have it", () => {
  expect(digestsOf({ ...AGENT, name: "Helper" }).byId).toEqual(new Map([["x", "4b8a72ad01c8870e"]]));
});
