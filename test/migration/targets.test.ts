import { describe, expect, test } from "vitest";
import { expectRefusal, withConfig } from "../support/audit.ts";
import { fleetlint, readCsv, readJson } from "../support/cli.ts";
import { createDatabase, hasServer } from "../support/database.ts";
import { retrieveStep } from "../support/flows.ts";
import {
  apply,
  fixableFleet,
  hasJournal,
  migratedIds,
  outcomes,
  plan,
  revert,
  textsIn,
  tryPlan,
} from "../support/migration.ts";
import { SECOND_CONFIG, SECOND_SCHEMA, uuid } from "../support/second-schema.ts";

const FLOW = JSON.stringify({ flowSteps: [retrieveStep()], n: 1.5 }, null, "\t").replace("1.5", "1.50");
const FIXED = FLOW.replace("retrieve-record", "get-record");

async function secondFleet() {
  const db = await createDatabase(SECOND_SCHEMA);
  const rows = [1, 2, 3].map((n) => ({ workflow_uuid: uuid(n), user_id: uuid(9), body: FLOW }));
  await db.insert('app."Workflow"', ...rows);
  const bodies = async () =>
    Object.entries(await textsIn(db, 'app."Workflow"', "body", "workflow_uuid"))
      .sort()
      .map(([, body]) => body);
  return { db, bodies, config: withConfig(SECOND_CONFIG) };
}

function flowsConfig(source: string, definition = "config") {
  const columns = `columns: { id: id, account: account_id, definition: "${definition}" }`;
  return withConfig(`sources: { flows: { ${source}, ${columns} } }`);
}

describe("write targets", () => {
  test("come from the plan, and spare a row that is soft-deleted or has moved", async () => {
    const { db, bodies, config } = await secondFleet();
    const folder = await plan(db, ...config);
    await db.query(`update app."Workflow" set deleted_at = now() where workflow_uuid = '${uuid(1)}'`);
    await db.query(`update app."Workflow" set organization_id = '${uuid(8)}' where workflow_uuid = '${uuid(2)}'`);
    expect((await apply(db, folder)).code).toBe(1);
    expect(Object.values(outcomes(folder))).toEqual(["missing", "moved", "applied"]);
    expect(await bodies()).toEqual([FLOW, FLOW, FIXED]);
    expect((await revert(db, folder, ...config)).code).toBe(0);
    expect(await bodies()).toEqual([FLOW, FLOW, FLOW]);
  });

  test("cannot be redirected by another config", async () => {
    const db = await fixableFleet(1);
    await db.query("create table copy as table flows");
    const folder = await plan(db);
    expectRefusal(await apply(db, folder, ...flowsConfig("table: copy")), /maps flows differently.*public\.flows/);
    expect(await hasJournal(db)).toBe(false);
  });

  test.runIf(hasServer)("mean the same tables whatever the search path of the run that applies the plan", async () => {
    const db = await createDatabase(
      `create schema live; create table live.flows (id text, account_id text, config json)`,
    );
    await db.insert("live.flows", { id: "f", account_id: "org", config: FLOW });
    await db.query("create table public.flows as table live.flows; update public.flows set account_id = 'other'");
    const folder = await plan({ url: `${db.url}?options=-csearch_path%3Dlive` }, ...flowsConfig("table: flows"));
    expect((await apply(db, folder)).code).toBe(0);
    expect([await textsIn(db, "live.flows"), await textsIn(db, "public.flows")]).toEqual([{ f: FIXED }, { f: FLOW }]);
  });

  test("set the source's timestamp when they name none of their own", async () => {
    const db = await fixableFleet(1);
    const config = withConfig(
      "sources: { flowVersions: {}, flows: { write: { table: flows, id: id, definition: config } } }",
    );
    await apply(db, await plan(db, ...config));
    expect(await db.query("select id from flows where updated_at > '2021-01-01Z'")).toEqual([{ id: "f1" }]);
  });

  test("are missed by name in another database", async () => {
    const folder = await plan(await fixableFleet(1));
    expectRefusal(await apply(await createDatabase(SECOND_SCHEMA), folder), /has no table public\.flows/);
  });

  test("are demanded at once for a view or an expression, and are never the published versions", async () => {
    const db = await fixableFleet(1);
    await db.query("create view listed as table flows");
    const refusal = async (config: string[], cause: RegExp) => expectRefusal(await tryPlan(db, ...config), cause);
    await refusal(flowsConfig("table: listed"), /listed is not a table.*sources\.flows\.write/);
    await refusal(flowsConfig("table: flows", "config->'flow'"), /its definition is an expression/);
    await refusal(flowsConfig("write: { table: flows, id: id, definition: body }"), /no column body/);
    await refusal(
      flowsConfig("write: { table: flows, id: id, definition: config, updatedAt: name }"),
      /name is not a plain column/,
    );
    await db.query("alter table flow_versions add updated_at timestamptz");
    await refusal(
      withConfig(
        "sources: { flowVersions: {}, flows: { write: { table: flow_versions, id: id, definition: config } } }",
      ),
      /holds the published versions/,
    );
  });

  test("are edited in their own spelling when a view gives the same value, and left when it gives another", async () => {
    const db = await createDatabase(`
      create table stored (no smallint, body text, fallback text);
      create view listed as select distinct on (no) no as id, 'org' as account_id, coalesce(fallback, body)::jsonb as config from stored`);
    await db.insert("stored", { no: 1, body: FLOW }, { no: 2, body: "{}", fallback: FLOW }, { no: 3, body: FLOW });
    const folder = await plan(db, ...flowsConfig("table: listed, write: { table: stored, id: no, definition: body }"));
    expect(readCsv(folder, "left.csv")).toMatchObject([{ id: "2", reason: expect.stringContaining("write target") }]);
    await db.insert("stored", { no: 3, body: FLOW });
    await apply(db, folder);
    expect(outcomes(folder)).toEqual({ 1: "applied", 3: "failed" });
    expect(await textsIn(db, "stored", "body", "no")).toEqual({ 1: FIXED, 2: "{}", 3: FLOW });
  });

  test("include the source's filter, where the key is unique only within it", async () => {
    const db = await createDatabase(
      "create table revisions (id text, account_id text, config json, is_current boolean)",
    );
    await db.insert("revisions", ...[true, false].map((is_current) => ({ id: "f", config: FLOW, is_current })));
    await apply(db, await plan(db, ...flowsConfig("table: revisions, where: is_current")));
    expect(await textsIn(db, "revisions", "config", "is_current")).toEqual({ true: FIXED, false: FLOW });
  });
});

describe.runIf(hasServer)("privileges", () => {
  test("that doctor prints are enough to plan, apply and revert, and allow no more", async () => {
    const { db, bodies, config } = await secondFleet();
    const [reader, writer] = [await db.createRole(), await db.createRole()];
    const { stdout: script } = await fleetlint(["doctor", "--print-sql", ...config]);
    await db.runGrants(script);
    await db.runGrants(`${script} grant fleetlint_read to ${reader.name}; grant fleetlint_write to ${writer.name}`);
    const doctor = async ({ url }: { url: string }) => (await fleetlint(["doctor", "--db", url, ...config])).stdout;
    expect(await doctor(reader)).toContain('lacks UPDATE (body, modifiedAt) on app."Workflow"');
    expect(await doctor(writer)).toContain('can write to app."Workflow".body, app.assistants.settings');

    const folder = await plan(reader, ...config);
    expect(readJson(folder, "plan.json").source).toContain(reader.name);
    expectRefusal(await apply(reader, folder), /lacks UPDATE.*access to the journal/);
    expectRefusal(await apply(reader, folder, "--dry-run"), /access to the journal/);
    expect((await apply(writer, folder)).code).toBe(0);
    expect(await bodies()).toEqual([FIXED, FIXED, FIXED]);
    expect((await revert(writer, folder)).code).toBe(0);
    expect(await bodies()).toEqual([FLOW, FLOW, FLOW]);
    for (const statement of ['update app."Workflow" set title = 1', "delete from fleetlint.journal"]) {
      await expect(db.query(`set role ${writer.name}; ${statement}`)).rejects.toThrow("permission denied");
    }
  });

  test("that row-level security narrows are refused, since a hidden row would pass for deleted", async () => {
    const db = await fixableFleet(3);
    const role = await db.createRole();
    await db.runGrants(`${(await fleetlint(["doctor", "--print-sql"])).stdout} grant fleetlint_write to ${role.name}`);
    const folder = await plan(role);
    await apply(role, folder, "--limit", "1");
    await db.query("alter table flows enable row level security; create policy one on flows using (id <> 'f2')");
    for (const run of [await tryPlan(role), await apply(role, folder), await revert(role, folder)]) {
      expectRefusal(run, /row-level security policy for table "flows".*BYPASSRLS/);
    }
    expect(await migratedIds(db)).toEqual(["f1"]);
    await db.query(`alter role ${role.name} bypassrls`);
    expect((await apply(role, folder)).stdout).toContain("Applied 2 rows");
    expect((await revert(role, folder)).stdout).toContain("Reverted 3 rows");
  });

  test("on the journal go to nobody else, whatever the default privileges", async () => {
    const db = await fixableFleet(1);
    const { name } = await db.createRole();
    await db.query(`
      alter default privileges grant all on tables to public, ${name};
      alter default privileges grant all on schemas to public, ${name}`);
    expect((await apply(db, await plan(db))).code).toBe(0);
    const [rights] = await db.query(
      `select has_schema_privilege($1, 'fleetlint', 'usage, create') as schema,
        has_table_privilege($1, 'fleetlint.journal', 'select, insert, update, delete, truncate, trigger') as journal`,
      [name],
    );
    expect(rights).toEqual({ schema: false, journal: false });
  });
});
