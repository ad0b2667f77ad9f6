import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Cluster } from "../../scripts/support/cluster.ts";
import { expectRefusal } from "../support/audit.ts";
import { readCsv, readTree } from "../support/cli.ts";
import { connect, hasServer, type TestDatabase, withUrlParts } from "../support/database.ts";
import {
  apply,
  fixableFleet,
  migratedIds,
  outcomes,
  plan,
  revert,
  startWriting,
  textsIn,
  write,
} from "../support/migration.ts";
import { hasPgBouncer, startPgBouncer } from "../support/pgbouncer.ts";
import { type Cut, cuttingProxy } from "../support/proxy.ts";

const WAIT = { timeout: 60_000, interval: 50 };

/** Makes each write slow enough to be interrupted, and counts the writes to each row in `writes`. */
function watchWrites(db: TestDatabase) {
  return db.query(`
    alter table flows add writes integer not null default 0;
    create function watch() returns trigger language plpgsql as
      'begin perform pg_sleep(0.001); new.writes := old.writes + 1; return new; end';
    create trigger watch before update on flows for each row execute function watch()`);
}

function untilWritten(db: TestDatabase, writes: number) {
  return db.until("select from flows having sum(writes) >= $1", [writes]);
}

/** Cuts the first connection that commits an update. */
function cutAtCommit(db: TestDatabase, when: Cut) {
  return cuttingProxy(db, when, () => {
    let hasUpdated = false;
    return (message) => {
      hasUpdated ||= message.includes("set constraints");
      return hasUpdated && message.includes("commit\0");
    };
  });
}

describe.runIf(hasServer)("apply and revert, on a real server", () => {
  test("leave each row wholly old or new, as the journal says, after kill -9 at any moment", async () => {
    const rows = 1200;
    const db = await fixableFleet(rows);
    await db.query("create table originals as select id, config::text as text from flows");
    await watchWrites(db);
    const folder = await plan(db);
    const mismatches = `select id from flows join originals using (id) left join fleetlint.journal on row_id = id
      where config::text <> case state when 'applied' then replace(text, 'retrieve-record', 'get-record') else text end
        or writes <> case state when 'applied' then 1 when 'reverted' then 2 else 0 end or text_before <> text`;
    for (const [phase, command] of (["apply", "revert"] as const).entries()) {
      for (const delay of fc.sample(fc.nat(120), { seed: 7 + phase, numRuns: 3 })) {
        const [{ total }] = await db.query("select sum(writes)::int as total from flows");
        const run = startWriting(command, db, folder, "--rate", "400");
        await untilWritten(db, total + 1);
        await sleep(delay);
        run.child.kill("SIGKILL");
        expect((await run.done).code).toBeNull();
        expect(await db.query(mismatches)).toEqual([]);
      }
      expect((await write(command, db, folder)).code).toBe(0);
      expect(await db.query(mismatches)).toEqual([]);
      expect(await migratedIds(db)).toHaveLength(command === "apply" ? rows : 0);
    }
  });

  test("stop cleanly on SIGTERM, and list every row", async () => {
    const db = await fixableFleet(1200);
    await watchWrites(db);
    const folder = await plan(db);
    const run = startWriting("apply", db, folder, "--rate", "20");
    await untilWritten(db, 1);
    run.child.kill("SIGTERM");
    expectRefusal(await run.done, /Stopped by SIGTERM/);
    const results = Object.entries(outcomes(folder));
    expect(results).toHaveLength(1200);
    expect(results.filter(([, outcome]) => outcome !== "pending").map(([id]) => id)).toEqual(await migratedIds(db));
  });

  test.each(["apply", "revert"] as const)("lose no edit of a writer that works throughout %s", async (command) => {
    const db = await fixableFleet(900);
    const folder = await plan(db);
    if (command === "revert") await apply(db, folder);
    await watchWrites(db);
    const writer = await connect(db.url);
    const edits = new Map<string, number>();
    const run = startWriting(command, db, folder);
    for (let turn = 0; run.child.exitCode === null; turn++) {
      const id = `f${String(((turn * 387) % 900) + 1).padStart(3, "0")}`;
      await writer.query(
        `update flows set config = config || jsonb_build_object('edits', coalesce((config->'edits')::int, 0) + 1) where id = $1`,
        [id],
      );
      edits.set(id, (edits.get(id) ?? 0) + 1);
    }
    await writer.end();
    expect((await run.done).code).toBe(1);
    const stored = await db.query("select id, (config->'edits')::int as edits from flows where config ? 'edits'");
    expect(new Map(stored.map((row) => [row.id, row.edits]))).toEqual(edits);
    const applied = await db.query("select row_id from fleetlint.journal where state = 'applied' order by 1");
    expect(await migratedIds(db)).toEqual(applied.map((row) => row.row_id));
    expect(new Set(Object.values(outcomes(folder))).size).toBe(2);
  });

  test("write each row once when two applies of one plan run at once", async () => {
    const db = await fixableFleet(800);
    await watchWrites(db);
    const folder = await plan(db);
    const runs = await Promise.all([apply(db, folder), apply(db, folder)]);
    expect(runs.map(({ code }) => code)).toEqual([0, 0]);
    expect(runs.reduce((sum, { stdout }) => sum + Number(/Applied (\d+)/.exec(stdout)![1]), 0)).toBe(800);
    expect(await db.query("select distinct writes from flows")).toEqual([{ writes: 1 }]);
  });

  test("wait for a lock, skip a row that stays locked, and hold no other row meanwhile", async () => {
    const db = await fixableFleet(4);
    const folder = await plan(db);
    const [holder, saver] = [await connect(db.url), await connect(db.url)];
    await holder.query("begin; select from flows where id = 'f2' for update");
    await saver.query(`begin; update flows set config = config || '{"edited": true}' where id = 'f3'`);
    const run = startWriting("apply", db, folder);
    await vi.waitFor(async () => expect(await migratedIds(db)).toEqual(["f1", "f4"]), WAIT);
    await saver.query("commit");
    expect((await run.done).code).toBe(1);
    expect(outcomes(folder)).toEqual({ f1: "applied", f2: "locked", f3: "stale", f4: "applied" });
    await Promise.all([holder.end(), saver.end()]);
    await apply(db, folder);
    expect(await migratedIds(db)).toEqual(["f1", "f2", "f4"]);
  });

  test.each(["apply", "revert"] as const)("%s rolls back a row that a trigger meddles with", async (command) => {
    const db = await fixableFleet(8);
    const folder = await plan(db);
    if (command === "revert") await apply(db, folder);
    await db.query(`
      create function meddle() returns trigger language plpgsql as $$ begin
        if tg_when = 'AFTER' and pg_trigger_depth() > 1 then return null; end if;
        case tg_when || new.id
          when 'BEFOREf1' then new.config := new.config || '{"by": "trigger"}';
          when 'BEFOREf2' then return null;
          when 'AFTERf3' then update flows set config = config || '{"by": "trigger"}' where id = new.id;
          when 'AFTERf4' then raise exception 'no: %', new.config;
          when 'BEFOREf5' then raise exception 'no: %', new.config using errcode = '42501';
          when 'BEFOREf6' then raise exception 'no: %', new.config using errcode = '40001';
          else null;
        end case;
        return new;
      end $$;
      create trigger early before update on flows for each row execute function meddle();
      create constraint trigger late after update on flows initially deferred for each row execute function meddle()`);
    const before = await textsIn(db);
    const journal = "select * from fleetlint.journal where row_id < 'f7' order by row_id";
    const recorded = command === "revert" ? await db.query(journal) : [];
    const { code, stdout, stderr } = await write(command, db, folder);
    expect(code).toBe(1);
    expect(readCsv(folder, "result.csv").map(({ reason }) => reason)).toEqual([
      ...["rewrite", "cancel", "rewrite", "P0001", "42501", "40001"].map((cause) => expect.stringContaining(cause)),
      ...["", ""],
    ]);
    const after = await textsIn(db);
    expect(
      Object.keys(before)
        .filter((id) => after[id] !== before[id])
        .sort(),
    ).toEqual(["f7", "f8"]);
    expect(await db.query(journal)).toEqual(recorded);
    expect(JSON.stringify([stdout, stderr, readTree(folder)])).not.toContain("gold");
  });

  test.each(["before", "after"] as const)("count rightly when the connection is lost %s a commit", async (when) => {
    const db = await fixableFleet(5);
    await watchWrites(db);
    const { code, stdout, stderr } = await apply(await cutAtCommit(db, when), await plan(db), "--limit", "3");
    expect(stderr).toContain("Trying again");
    expect([code, stdout]).toEqual([0, expect.stringContaining("Applied 3 rows; 2 left for a later run.")]);
    expect((await db.query("select writes from flows order by id")).map((row) => row.writes)).toEqual([1, 1, 1, 0, 0]);
  });

  test("go on after the server crashes, and write each row once", async () => {
    const cluster = await Cluster.create({ fsync: "off" });
    onTestFinished(() => cluster.remove());
    const db = await fixableFleet(1500, cluster.url);
    await watchWrites(db);
    const run = startWriting("apply", db, await plan(db), "--rate", "500");
    await untilWritten(db, 1);
    cluster.stop("immediate");
    await vi.waitFor(() => expect(run.output.stderr).toContain("ECONNREFUSED"), WAIT);
    cluster.start();
    expect(await run.done).toMatchObject({ code: 0, stdout: expect.stringContaining("Applied 1,500 rows.") });
    const states = "select distinct writes, state from flows left join fleetlint.journal on row_id = id";
    expect(await db.query(states)).toEqual([{ writes: 1, state: "applied" }]);
  });

  test.runIf(hasPgBouncer)("work through PgBouncer in transaction mode", async () => {
    const db = await fixableFleet(600);
    const before = await textsIn(db);
    const pooled = { url: await startPgBouncer(db.url) };
    const folder = await plan(pooled);
    expect((await apply(pooled, folder)).code).toBe(0);
    expect(await migratedIds(db)).toHaveLength(600);
    expect((await revert(pooled, folder)).code).toBe(0);
    expect(await textsIn(db)).toEqual(before);
  });

  test("apply on the primary a plan that was made on a hot standby", async () => {
    const primary = await Cluster.create({ fsync: "off" });
    onTestFinished(() => primary.remove());
    const db = await fixableFleet(3, primary.url);
    const standby = await primary.createStandby({ fsync: "off" });
    onTestFinished(() => standby.remove());
    const replica = { url: withUrlParts(db.url, { port: String(standby.port) }) };
    const folder = await plan(replica);
    expectRefusal(await apply(replica, folder), /is a replica/);
    expect((await apply(replica, folder, "--dry-run")).stdout).toContain("Would apply 3 rows.");
    expect((await apply(db, folder)).code).toBe(0);
    expect(await migratedIds(db)).toEqual(["f1", "f2", "f3"]);
  });
});
