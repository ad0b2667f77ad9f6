import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parametersIn } from "../../src/store/postgres/statement.ts";
import { fleetlint, readCsv } from "../support/cli.ts";
import { createDatabase, hasServer, type TestDatabase } from "../support/database.ts";
import { CLEAN_STEP, retrieveStep } from "../support/flows.ts";
import { apply, fixableFleet, plan, revert, tryPlan } from "../support/migration.ts";
import { configOf, publish, statesIn } from "../support/versions.ts";

const SCHEMA = `
  create table flows (tenant text, id text, body text, live int, revision int default 0, primary key (tenant, id));
  create table versions (tenant text, id serial, body json);
  create table saves (tenant text, id text);
  create procedure save(who text, what text, new_body text) language sql security definer as $$
    update flows set body = new_body where (tenant, id) = (who, what);
    insert into saves values (who, what) $$;
  create function ship(who text, what text, new_body json) returns void language sql security definer as $$
    with added as (insert into versions (tenant, body) values (who, new_body) returning id)
    update flows set live = (select id from added) where (tenant, id) = (who, what) $$;`;

const SAVE = "call save($3, $1, $2)";
const SHIP = "select ship($3, $1, $2) -- not $4";
const LIVE = JSON.stringify({ flowSteps: [retrieveStep()] }, null, 3);
const DRAFT = JSON.stringify({ flowSteps: [retrieveStep(), CLEAN_STEP] }, null, "\t");

/** Accounts `a` and `b` both have a Flow `f`. */
async function platform() {
  const db = await createDatabase(SCHEMA);
  for (const tenant of ["a", "b"]) {
    await db.insert("flows", { tenant, id: "f", body: DRAFT });
    await db.query("select ship($1, 'f', $2)", [tenant, LIVE]);
  }
  return db;
}

function config(flows: object) {
  const columns = { id: "id", account: "tenant", definition: "body" };
  return configOf({
    sources: {
      flows: { columns: { ...columns, publishedVersionId: "live" }, ...flows },
      flowVersions: { table: "versions", columns },
    },
  });
}

const stored = (db: TestDatabase) =>
  db.query(
    `select f.body as draft, v.body::text as live, revision from flows f join versions v on v.id = f.live order by f.tenant`,
  );

const doctor = (db: { url: string }, ...flags: string[]) => fleetlint(["doctor", "--db", db.url, ...flags]);

test("finds the parameters of a statement, and nothing that only looks like one", () => {
  const decoys = `'$4''$5', E'\\'$6', "$7", a$8, $x$ $9 $$ $x$, $$ $10 $$ /* $11 */ -- $12`;
  expect(parametersIn(`select $3, ${decoys}\n, $1::text, $3`)).toEqual([1, 3]);
});

test("the platform's statements save and publish one account's definition, and undo it", async () => {
  const db = await platform();
  const before = await stored(db);
  const folder = await plan(db, "--published", ...config({ write: { statement: SAVE }, publish: SHIP }));
  for (const sql of [SAVE, SHIP]) expect(readFileSync(join(folder, "review.html"), "utf8")).toContain(sql);
  expect((await apply(db, folder, "--account", "b")).code).toBe(0);
  const [draft, live] = [DRAFT, LIVE].map((text) => text.replace("retrieve-record", "get-record"));
  expect(await stored(db)).toEqual([before[0], { draft, live, revision: 0 }]);
  expect((await revert(db, folder)).code).toBe(0);
  expect(await stored(db)).toEqual(before);
  expect(await db.query("select tenant from saves")).toEqual([{ tenant: "b" }, { tenant: "b" }]);
  const other = await apply(db, folder, ...config({ write: { statement: `${SAVE} -- other` }, publish: SHIP }));
  expect(other).toMatchObject({ code: 2, stderr: expect.stringContaining("differently from the plan") });
});

test("write.set counts each write once", async () => {
  const db = await platform();
  const folder = await plan(
    db,
    "--published",
    ...config({ write: { set: { revision: "revision + 1" } }, publish: SHIP }),
  );
  await apply(db, folder);
  await revert(db, folder, "--account", "a");
  expect((await stored(db)).map(({ revision }) => revision)).toEqual([2, 1]);
});

test.each([
  ["a second column", "flows", "update flows set live_body = $2 where (id, tenant) = ($1, $3)"],
  ["a table with a row for each Flow", "copies", "update copies set live_body = $2 where (id, tenant) = ($1, $3)"],
])("a published text that is kept in %s, with no versions, is replaced and restored", async (_, table, statement) => {
  const db = await platform();
  await db.query("alter table flows add live_body text");
  await db.query("update flows set live_body = $1", [LIVE]);
  await db.query("create table copies as select * from flows; alter table copies add primary key (tenant, id)");
  const columns = { id: "id", account: "tenant", definition: "body" };
  const publishedVersionId = "case when live is not null then id end";
  const flags = configOf({
    sources: {
      flows: { columns: { ...columns, publishedVersionId }, publish: statement },
      flowVersions: { table, where: "live_body is not null", columns: { ...columns, definition: "live_body" } },
    },
  });
  const live = () => db.query(`select distinct live_body as text from ${table}`);
  const folder = await plan(db, "--published", ...flags);
  await apply(db, folder);
  expect(await live()).toEqual([{ text: LIVE.replace("retrieve-record", "get-record") }]);
  await revert(db, folder);
  expect(await live()).toEqual([{ text: LIVE }]);
});

test.each([
  ["ships the draft", { publish: "select ship(tenant, id, body::json) from flows where (id, tenant) = ($1, $3)" }],
  ["overwrites the draft", { publish: "select ship($3, $1, $2), wipe($3)" }],
  ["rewrites the version", { publish: "update versions set body = $2 where tenant = $3" }],
  ["saves nothing", { write: { statement: "select $1::text, $3::text" } }],
  ["publishes as it saves", { write: { statement: "select save_and_ship($3, $1, $2)" } }],
])("a statement that %s is rolled back", async (_, flows: any) => {
  const db = await platform();
  await db.query(`create function wipe(who text) returns void language sql as $$ update flows set body = '{}' where tenant = who $$;
    create function save_and_ship(who text, what text, body text) returns void language sql as $$
      call save(who, what, body); select ship(who, what, body::json) $$`);
  const before = await stored(db);
  const folder = await plan(db, ...(flows.publish ? ["--published"] : []), ...config(flows));
  expect((await apply(db, folder)).code).toBe(1);
  const failed = { outcome: "failed", reason: expect.stringContaining("rolled back") };
  expect(readCsv(folder, "result.csv")).toMatchObject([failed, failed]);
  expect(await stored(db)).toEqual(before);
  expect(await db.query("select from fleetlint.journal")).toEqual([]);
});

test("a mapping that cannot be trusted to write is refused before anything is planned", async () => {
  const db = await platform();
  const refusals: [object, string][] = [
    [{}, "sources.flows.publish, give the statement"],
    [{ publish: "select ship('a', $1, $2)" }, "has to use $3"],
    [{ publish: "select ship($3, $1, $4)" }, "no other parameter"],
    [{ publish: "select shpi($3, $1, $2)" }, "function shpi("],
    [{ publish: `${SAVE}; commit` }, "multiple commands"],
    [{ publish: SHIP, write: { set: { body: "''" } } }, "would change the text"],
    [{ publish: SHIP, write: { set: { revision: "revison + 1" } } }, '"revison" does not exist'],
    [{ publish: SHIP, write: { set: { revision: 1 }, statement: SAVE } }, "replaces the update"],
  ];
  for (const [flows, message] of refusals) {
    expect(await tryPlan(db, "--published", ...config(flows))).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  }
});

test("doctor runs a statement only on a definition that is named, and rolls back", async () => {
  const db = await platform();
  const flags = config({ write: { statement: SAVE }, publish: SHIP });
  const versionsMade = async () => (await db.query("select last_value::int from versions_id_seq"))[0].last_value;
  expect((await doctor(db, ...flags)).stdout).toContain("prepared, and not run");
  expect(await versionsMade()).toBe(2);
  expect((await doctor(db, ...flags, "--id", "f")).stderr).toContain("--account");
  expect(await doctor(db, ...flags, "--id", "f", "--account", "a")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Saved and published"),
  });
  expect(await versionsMade()).toBe(3);
  expect(await db.query("select from saves union all select from versions where id > 2")).toEqual([]);
  const shipsDraft = config({
    publish: "select ship(tenant, id, body::json) from flows where (id, tenant) = ($1, $3)",
  });
  expect(await doctor(db, ...shipsDraft, "--id", "f", "--account", "a")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("did not read back"),
  });
});

describe.runIf(hasServer)("with the grants of --print-sql", () => {
  async function migrateAsWriter(db: TestDatabase, ...flags: string[]) {
    await db.runGrants((await fleetlint(["doctor", "--print-sql", ...flags])).stdout);
    const [reader, writer] = [
      await db.createRole("in role fleetlint_read"),
      await db.createRole("in role fleetlint_write"),
    ];
    const folder = await plan(reader, "--published", ...flags);
    expect((await apply(reader, folder)).code).toBe(2);
    for (const write of [apply, revert]) expect(await write(writer, folder)).toMatchObject({ code: 0 });
  }

  test("a role publishes in the reference schema", async () => {
    const db = await fixableFleet(1);
    await publish(db, "f1");
    await migrateAsWriter(db);
    expect((await statesIn(db)).f1.versions).toBe(3);
  });

  test("a role sets more columns, and runs a statement", async () => {
    const db = await platform();
    await migrateAsWriter(db, ...config({ write: { set: { revision: "revision + 1" } }, publish: SHIP }));
    expect(await stored(db)).toMatchObject([{ revision: 2 }, { revision: 2 }]);
  });
});
