import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { fleetlint, readCsv } from "../support/cli.ts";
import { connect, createDatabase, hasServer, type TestDatabase } from "../support/database.ts";
import { CLEAN_STEP, retrieveStep } from "../support/flows.ts";
import { apply, conditionStep, fixableFleet, outcomes, plan, revert, startWriting } from "../support/migration.ts";
import { configOf, publish, statesIn } from "../support/versions.ts";

const OLD = { flowSteps: [retrieveStep()] };
const UNFINISHED = { flowSteps: [retrieveStep(), CLEAN_STEP] };
const CLEAN = { flowSteps: [CLEAN_STEP] };

const migrated = (text: string) => text.replace("retrieve-record", "get-record");

/** Takes each Flow's draft and, if it has one, its published text. */
async function fleetOf(flows: Record<string, [unknown, unknown?]>) {
  const db = await createDatabase();
  for (const [id, [config, published]] of Object.entries(flows)) {
    await db.insert("flows", { id, account_id: "org_1", name: id, config, updated_at: "2020-01-01Z" });
    if (published) await publish(db, id, published);
  }
  return db;
}

const saveDraft = (db: TestDatabase, id: string) =>
  db.query(`update flows set config = config || '{"note": "mine"}' where id = $1`, [id]);

test("edits each text for itself, ships no draft, rewrites no version, and reverts", async () => {
  const db = await fleetOf({
    same: [OLD, OLD],
    ahead: [UNFINISHED, OLD],
    fixed: [CLEAN, OLD],
    regressed: [OLD, CLEAN],
    never: [OLD],
  });
  // jsonb takes this for equal to the published text, yet spells it differently.
  await db.query(`update flows set config = config || '{"n": 1.0}' where id = 'same'`);
  await db.query(`update flow_versions set config = config || '{"n": 1.000}' where flow_id = 'same'`);
  const before = await statesIn(db);
  const versions = await db.query("select * from flow_versions");
  const folder = await plan(db, "--published");
  expect([readCsv(folder, "republish.csv"), readCsv(folder, "left.csv")]).toEqual([[], []]);

  expect((await fleetlint(["apply", folder, "--db", db.url])).stderr).toContain(
    "up to 5 rows. Up to 4 live definitions will change at once, 3 by publishing a new version.",
  );
  expect((await apply(db, folder, "--dry-run")).stdout).toContain("Would apply 5 rows.");
  expect(await statesIn(db)).toEqual(before);
  expect(await apply(db, folder)).toMatchObject({ code: 0, stdout: expect.stringContaining("Applied 5 rows.") });
  const after = await statesIn(db);
  for (const [id, { draft, published }] of Object.entries<any>(before)) {
    const count = { same: 2, ahead: 2, fixed: 2, regressed: 1, never: 0 }[id];
    expect(after[id]).toEqual({ draft: migrated(draft), published: published && migrated(published), versions: count });
  }
  expect(await db.query("select id from flows where updated_at < '2021-01-01'")).toEqual([]);
  expect((await apply(db, folder)).stdout).toContain("Applied 0 rows; 5 applied before.");

  expect((await revert(db, folder)).code).toBe(0);
  for (const [id, state] of Object.entries<any>(await statesIn(db))) {
    expect(state).toEqual({ ...before[id], versions: 2 * after[id].versions - before[id].versions });
  }
  expect(await db.query("select * from flow_versions where version_number = 1")).toEqual(versions);
  expect((await apply(db, folder)).stdout).toContain("Applied 5 rows.");
});

test("apply is guarded by both texts, and not by the version's id", async () => {
  const db = await fleetOf({ saved: [CLEAN, OLD], shipped: [UNFINISHED, OLD], first: [OLD], again: [OLD, OLD] });
  const folder = await plan(db, "--published");
  await saveDraft(db, "saved");
  for (const id of ["shipped", "first", "again"]) await publish(db, id);
  const { again: _, ...untouched } = await statesIn(db);
  expect((await apply(db, folder)).code).toBe(1);
  expect(outcomes(folder)).toEqual({ saved: "stale", shipped: "stale", first: "stale", again: "applied" });
  expect(await statesIn(db)).toMatchObject(untouched);
});

test("revert undoes each text under its own guard, and says what stays", async () => {
  const db = await fleetOf({ saved: [OLD, OLD], shipped: [UNFINISHED, OLD], first: [OLD] });
  const before = await statesIn(db);
  const folder = await plan(db, "--published");
  await apply(db, folder);
  await saveDraft(db, "saved");
  for (const id of ["shipped", "first"]) await publish(db, id);
  const theirs = await statesIn(db);

  const { code, stdout } = await revert(db, folder);
  expect([code, stdout]).toEqual([1, expect.stringContaining("Reverted 1 row; 2 more in part.")]);
  const after = await statesIn(db);
  expect(after).toMatchObject({
    saved: { draft: theirs.saved.draft, published: before.saved.published },
    shipped: { draft: before.shipped.draft, published: theirs.shipped.published },
    first: { draft: before.first.draft, published: theirs.first.published },
  });
  expect(readCsv(folder, "result.csv")).toMatchObject([
    { id: "first", outcome: "reverted", published: "", reason: expect.stringContaining("may hold the edit") },
    { id: "saved", outcome: "stale", draft: "applied", published: "reverted", thisRun: "true" },
    { id: "shipped", outcome: "stale", draft: "reverted", published: "applied", thisRun: "true" },
  ]);
  await revert(db, folder);
  await apply(db, folder);
  expect(await statesIn(db)).toEqual(after);
});

test("a later plan blocks only the text that it edited", async () => {
  const both = { flowSteps: [retrieveStep(), conditionStep('{{tier}} === "gold"')] };
  const db = await fleetOf({ f: [both, both] });
  const { f: before } = await statesIn(db);
  const first = await plan(db, "--published");
  await apply(db, first);
  const second = await plan(db, "--codemod", "quote-condition-placeholders");
  await apply(db, second);
  await revert(db, first);
  expect(readCsv(first, "result.csv")).toMatchObject([{ outcome: "blocked", draft: "applied", published: "reverted" }]);
  expect([(await revert(db, second)).code, (await revert(db, first)).code]).toEqual([0, 0]);
  expect((await statesIn(db)).f).toEqual({ ...before, versions: 3 });
});

test("a later plan that the customer has undone blocks nothing, but one that made the same edit again does", async () => {
  const both = { flowSteps: [retrieveStep(), conditionStep('{{tier}} === "gold"')] };
  const db = await fleetOf({ undone: [both, both], redone: [OLD, OLD] });
  const before = await statesIn(db);
  const first = await plan(db, "--published");
  await apply(db, first);
  const { undone } = await statesIn(db);
  const deploy = async (id: string, text: string) => {
    await db.query("update flows set config = $2 where id = $1", [id, text]);
    await publish(db, id);
  };
  await deploy("redone", before.redone.draft);
  await apply(db, await plan(db, "--published", "--codemod", "quote-condition-placeholders", "retrieve-record"));
  await deploy("undone", undone.draft);
  await revert(db, first);
  expect(outcomes(first)).toEqual({ undone: "reverted", redone: "blocked" });
  expect((await statesIn(db)).undone).toEqual({ ...before.undone, versions: 5 });
});

test("a suppression holds for the published text, whether it came before the plan or after", async () => {
  const db = await fleetOf({ f: [CLEAN, OLD] });
  const config = configOf({ suppressions: [{ code: "DEPRECATED_STEP_TYPE", definition: "f", reason: "Asked to." }] });
  expect(readCsv(await plan(db, "--published", ...config), "left.csv")).toMatchObject([
    { foundIn: "published", reason: expect.stringContaining("suppresses") },
  ]);
  const folder = await plan(db, "--published");
  await apply(db, folder, ...config);
  expect(outcomes(folder)).toEqual({ f: "suppressed" });
});

test("leaves a published text that stores under its version, but not one that only tells a model", async () => {
  const reading = (config: object) => ({
    flowSteps: [retrieveStep(), { ...CLEAN_STEP, config: { ...CLEAN_STEP.config, ...config } }],
  });
  const [keyed, told] = [reading({ value: "{{ _agent.versionId }}" }), reading({ systemPrompt: "{{_agent.version}}" })];
  const db = await fleetOf({ keyed: [keyed, keyed], told: [told, told] });
  const folder = await plan(db, "--published");
  expect(readCsv(folder, "left.csv")).toMatchObject([
    { id: "keyed", foundIn: "published", reason: expect.stringContaining("orphan") },
  ]);
  await apply(db, folder);
  expect(await statesIn(db)).toMatchObject({
    keyed: { draft: expect.stringContaining("get-record"), versions: 1 },
    told: { published: expect.stringContaining("get-record") },
  });
});

describe.runIf(hasServer)("on a server", () => {
  test("a customer's publish that is under way is waited for, and stands", async () => {
    const db = await fleetOf({ f: [UNFINISHED, OLD] });
    const folder = await plan(db, "--published");
    const customer = await connect(db.url);
    await customer.query("begin; insert into flow_versions select 'theirs', id, 2, config from flows");
    const applying = apply(db, folder);
    const waiting = "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
    await expect.poll(async () => (await db.query(waiting)).length, { timeout: 20_000 }).toBe(1);
    await customer.query("update flows set published_version_id = 'theirs'; commit");
    await customer.end();
    await applying;
    expect(outcomes(folder)).toEqual({ f: "stale" });
  });

  test("kill -9 leaves each definition wholly old or wholly new, and makes no version twice", async () => {
    const db = await fixableFleet(1200);
    await db.query(`insert into flow_versions select id, id, 1, config || '{"live": true}' from flows;
      update flows set published_version_id = id`);
    const before = await statesIn(db);
    const folder = await plan(db, "--published");
    const added = async () => (await db.query("select count(*)::int from flow_versions"))[0].count;
    let seed = 7;
    for (const [command, versions] of [
      ["apply", 2],
      ["revert", 3],
    ] as const) {
      const stateOf = (id: string, count: number) => {
        const edit = count === 2 ? migrated : String;
        return { draft: edit(before[id].draft), published: edit(before[id].published), versions: count };
      };
      const countDone = async () => {
        const states = Object.entries<any>(await statesIn(db));
        for (const [id, state] of states)
          expect(state).toEqual(stateOf(id, state.versions === versions ? versions : versions - 1));
        return states.filter(([, state]) => state.versions === versions).length;
      };
      for (let kill = 0; kill < 3; kill++) {
        const start = await added();
        const run = startWriting(command, db, folder, "--rate", "300");
        await db.until("select from flow_versions having count(*) > $1", [start]);
        seed = (seed * 48271) % 2147483647;
        await sleep(seed % 150);
        run.child.kill("SIGKILL");
        await run.done;
        expect(await countDone()).toBeLessThan(1200);
      }
      expect((await (command === "apply" ? apply : revert)(db, folder)).code).toBe(0);
      expect(await countDone()).toBe(1200);
    }
  }, 120_000);
});
