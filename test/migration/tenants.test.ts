import { describe, expect, test } from "vitest";
import { audit, expectRefusal, withConfig } from "../support/audit.ts";
import { fleetlint, readCsv, readFindings } from "../support/cli.ts";
import { createDatabase, hasServer } from "../support/database.ts";
import { storedCopy, storedFleet } from "../support/first-release.ts";
import { retrieveStep } from "../support/flows.ts";
import { ablAgent, apply, outcomes, plan, revert, textsIn, tryPlan } from "../support/migration.ts";
import { TENANT_SCHEMA, tenantSources } from "../support/tenant-schema.ts";

const CODEMODS = ["--codemod", "retrieve-record", "abl-remove-format"];
const configOf = (sources: object) => withConfig(JSON.stringify({ sources }));
const results = (folder: string) =>
  readCsv(folder, "result.csv").map((row) => `${row.account}/${row.id} ${row.outcome}`);

/** Accounts `a` and `b` have the very same Flow and ABL source. Those of `c` have the same ids and other texts. */
async function tenants(schema = TENANT_SCHEMA) {
  const db = await createDatabase(schema);
  for (const tenant of ["a", "b", "c"]) {
    const name = tenant === "c" ? "Other" : "Same";
    await db.insert("flows", { tenant, id: "main", config: { flowSteps: [retrieveStep(name)] } });
    await db.insert("projects", { tenant, id: "desk" });
    await db.insert("sources", { tenant, id: "one.abl", project: "desk", source: ablAgent(name, "FORMAT: email") });
  }
  const texts = async () => ({
    flows: await textsIn(db, "flows", "config", "tenant"),
    sources: await textsIn(db, "sources", "source", "tenant"),
  });
  return { db, texts };
}

describe("accounts that use the same ids", () => {
  test("are audited, migrated and reverted each on its own", async () => {
    const { db, texts } = await tenants();
    const config = configOf(tenantSources());
    const findings = readFindings((await audit(db, ...config)).out);
    expect(new Set(findings.map(({ fingerprint }) => fingerprint)).size).toBe(6);
    const before = await texts();
    const folder = await plan(db, ...config, ...CODEMODS);

    expect((await apply(db, folder, "--account", "b")).code).toBe(0);
    const { flows, sources } = await texts();
    expect(flows).toEqual({ ...before.flows, b: expect.stringContaining("get-record") });
    expect(sources).toEqual({ ...before.sources, b: ablAgent("Same") });

    expect((await apply(db, folder, ...config)).stdout).toContain("Applied 4 rows; 2 applied before");
    expect((await texts()).sources.c).toBe(ablAgent("Other"));
    expect((await revert(db, folder, "--account", "a")).code).toBe(0);
    expect(results(folder).filter((row) => row.endsWith("reverted"))).toEqual([
      "a/main reverted",
      "a/one.abl reverted",
    ]);
    expect((await revert(db, folder)).stdout).toContain("Reverted 4 rows");
    expect(await texts()).toEqual(before);
  });

  test("do not stand in for, or hold up, one another", async () => {
    const { db } = await tenants();
    const folder = await plan(db, ...configOf(tenantSources()), ...CODEMODS);
    await db.query("delete from flows where tenant = 'a'; insert into sources values ('c', 'two.abl', 'desk', '')");
    await apply(db, folder);
    expect(results(folder).filter((row) => !row.endsWith("applied"))).toEqual(["a/main missing", "c/one.abl stale"]);
  });

  test("are written through a view only once the target names its account column", async () => {
    const { db, texts } = await tenants();
    await db.query("create view shown as select tenant as account_id, id, config from flows");
    const columns = { id: "id", account: "account_id", definition: "config" };
    const through = (write: object) =>
      configOf({
        flows: { table: "shown", columns, write: { table: "flows", id: "id", definition: "config", ...write } },
      });
    expectRefusal(await tryPlan(db, ...through({})), /sources\.flows\.write\.account/);
    const before = await texts();
    const folder = await plan(db, ...through({ account: "tenant" }));
    expect((await apply(db, folder)).stdout).toContain("Applied 3 rows");
    expect((await texts()).flows.c).toMatch(/Other.*get-record/);
    await revert(db, folder);
    expect(await texts()).toEqual(before);
  });

  test("may include rows with no account, and have an account that is an expression", async () => {
    const db = await createDatabase("create table stored (org int, person int, id int, body json)");
    const body = { flowSteps: [retrieveStep()] };
    await db.insert("stored", { id: 1, body }, { id: 1, body, org: 7 }, { id: 1, body, person: 8 });
    const columns = { id: "id", account: "coalesce(org, person)", definition: "body" };
    const folder = await plan(db, ...configOf({ flows: { table: "stored", columns } }));
    expect((await apply(db, folder, "--account", "(none)", "--account", "8")).code).toBe(0);
    expect(await db.query("select org from stored where body::text like '%retrieve%'")).toEqual([{ org: 7 }]);
  });
});

describe("the first release's journal", () => {
  const SHARE_IDS = `alter table flows drop constraint flows_pkey cascade, add primary key (account_id, id);
    insert into flows (id, account_id, name, config) select id, 'org_z', name, config from flows`;
  const config = () => configOf({ flows: { columns: { id: "id", account: "account_id", definition: "config" } } });
  const formatIn = async (db) => (await db.query("select version from fleetlint.format"))[0].version;

  test("is brought up to date for shared ids, and still reverts what it held", async () => {
    const db = await storedFleet("applied.sql");
    await db.query(SHARE_IDS);
    const folder = await plan(db, ...config());
    expect((await apply(db, folder)).code).toBe(0);
    expect([results(folder), await formatIn(db)]).toEqual([["org_b/lookup applied", "org_z/lookup applied"], 2]);
    const old = storedCopy("applied-plan");
    expect((await revert(db, old)).code).toBe(0);
    expect(outcomes(old)).toEqual({ load: "reverted", "desk/front": "reverted" });
    const unmigrated = await db.query("select account_id, id from flows where config::text like '%retrieve-record%'");
    expect(unmigrated).toEqual([{ account_id: "org_a", id: "load" }]);
  });

  test.runIf(hasServer)("serves a role that does not own it as it is, until ids are shared", async () => {
    const db = await storedFleet("applied.sql");
    const role = await db.createRole();
    await db.query(`grant usage on schema fleetlint to ${role.name};
      grant select, insert, update on all tables in schema public, fleetlint to ${role.name}`);
    const first = await plan(role);
    expect([(await apply(role, first)).code, (await revert(role, first)).code, await formatIn(db)]).toEqual([0, 0, 1]);
    await db.query(SHARE_IDS);
    const second = await plan(role, ...config());
    expectRefusal(await apply(role, second), /its owner has to run the script of "fleetlint doctor --print-sql"/);
    await db.runGrants((await fleetlint(["doctor", "--print-sql", ...config()])).stdout);
    expect((await apply(role, second)).stdout).toContain("Applied 2 rows");
  });
});
