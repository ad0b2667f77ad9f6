import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Cluster, findPostgresProgram } from "../../scripts/support/cluster.ts";
import { REFERENCE_MAPPING } from "../../src/config/mapping.ts";
import { Random } from "../../src/demo/random.ts";
import { createDatabase, hasServer, query, TestDatabase, withUrlParts } from "../support/database.ts";
import { retrieveStep } from "../support/flows.ts";
import { Nights } from "../support/nights.ts";
import { pluginOf } from "../support/plugins.ts";

const ACCOUNTS = ["a", "b", "c"];

const step = (type: string, config: object) => ({ id: type, name: type, type, config });
const asking = (model: string) => step("prompt", { model, userPrompt: "{{question}}", outputVariable: "answer" });
const flow = (...flowSteps: object[]) => ({ flowSteps });
const GATED = { toolIds: ["builtin:send_email"], approval: { require: true } };
const agent = (more = {}) => ({ model: "claude-sonnet-4-6", systemPrompt: "Help.", ...more });
const schemaWith = (name: string) => ({ properties: { [name]: { type: "string" } }, additionalProperties: false });
const desk = (name: string) => `AGENT: ${name}\nGOAL: "Help the caller"\n`;

/** Each account has a definition whose findings hang on each thing that can change. */
async function storeFleet(db: TestDatabase) {
  for (const account_id of ACCOUNTS) {
    const row = (name: string, more: object) => ({ id: `${account_id}-${name}`, account_id, name, ...more });
    const id = (name: string) => `${account_id}-${name}`;
    await db.insert(
      "flows",
      row("edited", { config: flow(retrieveStep()) }),
      row("published", { config: flow(retrieveStep()), published_version_id: id("v1") }),
      row("asks", { config: flow(asking("claude-sonnet-4-6")) }),
      row("retiring", { config: flow(asking("own-model"), asking("unlisted-model")) }),
      row("writes", { config: flow(step("update-record", { recordType: "people", updates: { nickname: "x" } })) }),
      row("calls", { config: flow(step("execute-agent", { agentId: id("called"), message: "Go." })) }),
      row("broken", { config: '"not a Flow"' }),
    );
    await db.insert("flow_versions", { id: id("v1"), flow_id: id("published"), version_number: 1, config: flow() });
    await db.insert(
      "agents",
      row("called", { config: agent(), published_version_id: id("v2") }),
      row("gated", { config: agent({ tools: GATED }), external_config: { skillOrchestration: "delegate" } }),
      row("skilled", { config: agent() }),
      row("served", { config: agent({ tools: GATED }) }),
    );
    await db.insert("agent_versions", { id: id("v2"), agent_id: id("called"), version_number: 1, config: agent() });
    await db.insert("surfaces", row("hook", { type: "webhook" }), row("inbox", { type: "webhook" }));
    await db.insert(
      "surface_items",
      { surface_id: id("hook"), agent_id: id("gated") },
      { surface_id: id("hook"), agent_id: id("skilled") },
      { surface_id: id("inbox"), agent_id: id("served") },
    );
    await db.insert("skills", { id: id("skill"), account_id, config: { tools: GATED } });
    await db.insert("agent_skills", { agent_id: id("skilled"), skill_id: id("skill") });
    await db.insert("collections", { account_id, slug: "people", schema: schemaWith("name") });
    await db.insert("model_settings", { account_id, model_id: "claude-sonnet-4-6", is_enabled: true });
    await db.insert("abl_projects", row("project", {}));
    const source = (name: string, source: string) => ({
      id: id(name),
      project_id: id("project"),
      path: `${name}.agent.abl`,
      source,
    });
    await db.insert(
      "abl_sources",
      source("front", `${desk("Front")}\nHANDOFF:\n  - TO: Back\n    WHEN: done == true\n`),
      source("back", desk("Back")),
    );
  }
}

interface World {
  db: TestDatabase;
  nights: Nights;
  account: string;
  /** Goes up with each change. */
  turn: number;
}

/** Sets a column of one row to whichever of two values it does not have. No timestamp is touched. */
function toggle(table: string, row: string, column: string, one: unknown, other: unknown) {
  const where = row.includes("$1") ? row : `id = $1 || '-${row}'`;
  const [first, second] = [one, other].map((value) => (typeof value === "object" ? JSON.stringify(value) : value));
  return async ({ db, account }: World) => {
    const isFirst = await db.query(`select from ${table} where ${where} and ${column} = $2`, [account, first]);
    await db.query(`update ${table} set ${column} = $2 where ${where}`, [account, isFirst.length ? second : first]);
  };
}

const sayingPlugin = (turn: number) =>
  pluginOf(
    {
      SAYS: `(d, run) => { if (d.stepsOfType("update-record").length) run.report({ at: [], message: "Turn ${turn}." }) }`,
      DATED: `(d, run) => { if (d.stepsOfType("execute-agent").length) run.report({ at: [], message: run.today }) }`,
    },
    `version: "${turn}"`,
  );
const ruleOf = (turn: number) => ({
  code: "NAMED",
  on: "flow",
  when: 'flow.name == "renamed"',
  message: `Turn ${turn}.`,
});
const ownModel = (retiresOn: string, more = {}) => ({ models: [{ id: "own-model", retiresOn, ...more }] });
const dayAfter = (day: string) => new Date(Date.parse(day) + 86_400_000).toISOString().slice(0, 10);

const CHANGES: Record<string, (world: World) => unknown> = {
  text: toggle("flows", "edited", "config", flow(retrieveStep()), flow(asking("gpt-4"))),
  "published version, in place": toggle("flow_versions", "v1", "config", flow(), flow(retrieveStep())),
  "which version is published": toggle("flows", "published", "published_version_id", "gone", null),
  name: toggle("flows", "edited", "name", "renamed", "edited"),
  "last run": toggle("flows", "retiring", "last_run_at", "2027-02-28T10:00:00Z", null),
  account: ({ db, account, turn }) =>
    db.query("update flows set account_id = $2 where id = $1 || '-broken'", [account, `other-${turn}`]),
  "a new Flow": ({ db, account, turn }) =>
    db.insert("flows", { id: `new-${turn}`, account_id: account, name: "", config: flow(retrieveStep()) }),
  collection: toggle("collections", "account_id = $1", "schema", schemaWith("name"), schemaWith("nickname")),
  "model setting": toggle("model_settings", "account_id = $1", "is_enabled", true, false),
  surface: toggle("surfaces", "inbox", "type", "webhook", "sms"),
  "surface binding": toggle("surface_items", "agent_id = $1 || '-gated'", "enabled", true, false),
  skill: toggle("skills", "skill", "config", { tools: GATED }, { tools: {} }),
  "called Agent": toggle("agent_versions", "v2", "config", agent(), '"not an Agent"'),
  "Agent's type": toggle("agents", "gated", "agent_type", "runtype", "external"),
  "external config": toggle("agents", "gated", "external_config", '"odd"', { skillOrchestration: "managed" }),
  "sibling ABL source": toggle("abl_sources", "back", "source", desk("Back"), desk("Elsewhere")),
  "ABL path": toggle("abl_sources", "back", "path", "back.agent.abl", "moved.agent.abl"),
  "ABL project's name": toggle("abl_projects", "project", "name", "project", "renamed"),
  catalog: ({ nights, turn }) => {
    nights.catalog = ownModel(nights.day, { deprecated: true, replacedBy: `next-${turn}` });
  },
  "config's rule": ({ nights, turn }) => {
    nights.config.rules = [ruleOf(turn), { ...ruleOf(turn), code: "ANY", when: 'flow.name == "asks"' }];
  },
  suppression: ({ nights, account }) => {
    nights.config.suppressions = [{ account, reason: "Known.", until: nights.day }];
  },
  plugin: ({ nights, turn }) => {
    nights.plugin = sayingPlugin(turn);
  },
  date: ({ nights }) => {
    nights.day = dayAfter(nights.day);
  },
};

/** After these, no verdict is reused. Nor is one on the day after the catalog's model retires. */
const SWEEPING = ["catalog", "config's rule", "plugin", "date"];

/** Makes every change, in a seeded order and `perNight` at a time. `reader` gives the database to audit. */
async function liveThrough(
  seed: number,
  perNight: number,
  db: TestDatabase,
  nights: Nights,
  reader: () => Promise<{ url: string }> = async () => db,
) {
  const random = new Random(seed);
  await storeFleet(db);
  Object.assign(nights, { catalog: ownModel(nights.day), plugin: sayingPlugin(0) });
  nights.config.rules = [ruleOf(0)];
  const ledger = () => readFileSync(join(nights.baseline, "ledger.jsonl"), "utf8").replace(/,"status":"[\w-]+"/g, "");
  await nights.run(await reader());
  const waiting = Object.keys(CHANGES).map((name) => ({ name, place: random.fraction() }));
  waiting.sort((one, other) => one.place - other.place);
  for (let turn = 1; waiting.length > 0; ) {
    const names = waiting.splice(0, perNight).map(({ name }) => name);
    const before = ledger();
    for (const name of names) await CHANGES[name]!({ db, nights, account: random.pick(ACCOUNTS), turn: turn++ });
    const night = await nights.run(await reader()).catch((error) => {
      throw Object.assign(error, { message: `After ${names.join(", ")}: ${error.message}` });
    });
    expect(ledger(), `${names} should show in the ledger`).not.toBe(before);
    if (!names.some((name) => SWEEPING.includes(name))) expect(night.reused, `${names}`).toBeGreaterThan(0);
  }
  expect((await nights.run(await reader())).checked).toBeLessThanOrEqual(ACCOUNTS.length);
}

test("each change alone gives the report of a full check", async () => {
  await liveThrough(1, 1, await createDatabase(), new Nights());
});

test.each([2, 3])("so do several changes in a night (seed %i)", async (seed) => {
  await liveThrough(seed, 4, await createDatabase(), new Nights());
});

test("through views", async () => {
  const db = await createDatabase();
  const nights = new Nights();
  const sources: any = structuredClone(REFERENCE_MAPPING);
  for (const name of ["flows", "flowVersions", "agentVersions"]) {
    const { table } = sources[name];
    await db.query(`create view all_${table} as select *, '1'::xid as xmin, '(0,1)'::tid as ctid from ${table}`);
    sources[name].table = `all_${table}`;
  }
  nights.config.sources = sources;
  await liveThrough(4, 3, db, nights);
});

describe.runIf(hasServer)("on servers of its own", () => {
  async function started(starting: Promise<Cluster>) {
    const cluster = await starting;
    onTestFinished(() => cluster.remove());
    return cluster;
  }
  const newCluster = () => started(Cluster.create({ fsync: "off", autovacuum: "off" }));
  const on = (cluster: Cluster, { url }: { url: string }) => ({ url: withUrlParts(url, { port: `${cluster.port}` }) });

  test("from a standby, and from the primary in turn", async () => {
    const primary = await newCluster();
    const db = await createDatabase(undefined, primary.url);
    const standby = await started(primary.createStandby({ fsync: "off" }));
    let night = 0;
    await liveThrough(5, 3, db, new Nights(), async () => {
      const [{ end }] = await db.query("select pg_current_wal_flush_lsn() as end");
      await new TestDatabase(standby.url).until("select where pg_last_wal_replay_lsn() >= $1", [end]);
      return ++night % 4 === 0 ? db : on(standby, db);
    });
  });

  test("after a dump and restore", async () => {
    const db = await createDatabase();
    const run = (program: string, args: string[], input?: Buffer) =>
      execFileSync(findPostgresProgram(program)!, args, { input });
    await liveThrough(6, 4, db, new Nights(), async () => {
      const copy = await createDatabase("select");
      run("psql", ["-q1", "-v", "ON_ERROR_STOP=1", copy.url], run("pg_dump", [db.url]));
      return copy;
    });
  });

  test("on a clone that gave the same transaction id to another edit", async () => {
    const primary = await newCluster();
    const db = await createDatabase(undefined, primary.url);
    await db.insert("flows", { id: "f", account_id: "a", name: "", config: flow() });
    const clone = await started(primary.createStandby({ fsync: "off" }));
    await query(clone.url, "select pg_promote()");
    const edit = async ({ url }: { url: string }, config: object) => {
      await query(url, "do $$ begin while txid_current() < 2000 loop commit; end loop; end $$");
      return query(url, "update flows set config = $1 returning xmin::text, ctid", [config]);
    };
    expect(await edit(on(clone, db), flow(retrieveStep()))).toEqual(await edit(db, flow(asking("gpt-5"))));
    const nights = new Nights();
    await nights.run(db);
    expect(await nights.run(on(clone, db))).toMatchObject({ reused: 0, byCode: { DEPRECATED_STEP_TYPE: 1 } });
  });

  test("after a crash that lost an edit, and gave its transaction id to another", async () => {
    // Nothing but the WAL writer, which is stopped below, may write the edit to the log.
    const settings = { fsync: "off", autovacuum: "off", bgwriter_lru_maxpages: "0", wal_writer_delay: "10s" };
    const cluster = await started(Cluster.create(settings));
    const db = await createDatabase(undefined, cluster.url);
    await db.insert("flows", { id: "f", account_id: "a", name: "", config: flow() });
    const edit = (config: object) =>
      query(
        db.url,
        `update flows set config = $1 where set_config('synchronous_commit', 'off', false) = 'off'
         returning xmin::text, ctid, pg_postmaster_start_time()`,
        [config],
      );
    const walWriter = async () =>
      (await query(db.url, "select pid from pg_stat_activity where backend_type = 'walwriter'"))[0].pid;
    const pid = await walWriter();
    process.kill(pid, "SIGSTOP");
    const lost = await edit(flow());
    const nights = new Nights();
    await nights.run(db).finally(() => process.kill(pid, "SIGKILL"));
    await vi.waitFor(async () => expect(await walWriter()).not.toBe(pid), { timeout: 60_000 });
    expect(await edit(flow(retrieveStep()))).toEqual(lost);
    expect(await nights.run(db)).toMatchObject({ reused: 0, byCode: { DEPRECATED_STEP_TYPE: 1 } });
  });
});
