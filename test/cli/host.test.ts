import { existsSync, readdirSync, readlinkSync } from "node:fs";
import { Writable } from "node:stream";
import { describe, expect, test } from "vitest";
import { expectRefusal, newReportPath, storeManyFlows, withConfig } from "../support/audit.ts";
import { readJson, start } from "../support/cli.ts";
import { createDatabase, hasServer } from "../support/database.ts";
import { runCli, testHost } from "../support/in-process.ts";
import { fixableFleet, migratedIds, plan, startWriting } from "../support/migration.ts";

function broken(code: string) {
  return new Writable({
    write: (_chunk, _encoding, done) => done(Object.assign(new Error(`${code}: no room`), { code })),
  });
}

/** Only Linux lists them. The descriptor that read the list is closed by the time that it is looked at. */
function openFiles() {
  const folder = "/proc/self/fd";
  const links = existsSync(folder) ? readdirSync(folder).map((name) => `${folder}/${name}`) : [];
  return links.flatMap((link) => {
    try {
      return readlinkSync(link);
    } catch {
      return [];
    }
  });
}

/** A command line for each command, in an order that works, and its exit code. */
async function everyCommand(): Promise<[string[], number][]> {
  const db = await fixableFleet(3);
  const [shard, folder] = [newReportPath(), newReportPath()];
  const alone = ["--workers", "0"];
  return [
    [["--help"], 0],
    [["rules"], 0],
    [["explain", "DEPRECATED_STEP_TYPE"], 0],
    [["doctor", "--db", db.url], 0],
    [["audit", "--db", db.url, "--out", shard, "--shard", "0/1", "--fail-on", "warning", ...alone], 1],
    [["merge", shard, "--out", newReportPath(), "--baseline", shard, "--fail-on", "never", ...alone], 0],
    [["plan", "--db", db.url, "--codemod", "retrieve-record", "--out", folder, ...alone], 0],
    [["apply", folder, "--db", db.url, "--yes"], 0],
    [["revert", folder, "--db", db.url, "--yes"], 0],
    [["audit", "--bogus"], 2],
  ];
}

describe("a failed write to stdout or stderr", () => {
  test.each(["EPIPE", "ENOSPC"])("with %s changes no command's exit code", async (error) => {
    for (const [args, code] of await everyCommand()) {
      const host = Object.assign(testHost(), { stdout: broken(error), stderr: broken(error) });
      expect(await runCli(args, host), args[0]).toBe(code);
    }
  });

  test.each([
    ["rules", "ENOSPC", 0, /Cannot write to stdout: no room/],
    ["rules", "EPIPE", 0, /^$/],
    ["doctor --print-sql", "ENOSPC", 2, /Cannot write to stdout: no room/],
    ["doctor --print-sql", "EPIPE", 0, /^$/],
  ])("in %s, with %s, exits with %i", async (command, error, code, stderr) => {
    const host = Object.assign(testHost(), { stdout: broken(error) });
    expect(await runCli(command.split(" "), host)).toBe(code);
    expect(host.output.stderr).toMatch(stderr);
  });

  test("does not stop a process whose pipes are closed", async () => {
    const exitCodeOf = async ({ child, done }: ReturnType<typeof start>) => {
      child.stdout.destroy();
      child.stderr.destroy();
      return (await done).code;
    };
    const db = await fixableFleet(3);
    const out = newReportPath();
    expect(await exitCodeOf(start(["audit", "--db", db.url, "--out", out, "--fail-on", "warning"]))).toBe(1);
    expect(readJson(out, "summary.json").definitions).toBe(3);
    expect(await exitCodeOf(startWriting("apply", db, await plan(db)))).toBe(0);
    expect(await migratedIds(db)).toHaveLength(3);
  });
});

test("no command leaves a listener or an open file behind", async () => {
  for (const [args] of await everyCommand()) {
    const host = testHost();
    await runCli(args, host);
    expect([host.eventNames(), host.stdout.listeners("error"), host.stderr.listeners("error")]).toEqual([[], [], []]);
    expect(
      openFiles().filter((path) => path.includes("fleetlint-test-")),
      args[0],
    ).toEqual([]);
  }
});

test.runIf(hasServer)("a signal stops an audit without waiting for its query", async () => {
  const db = await createDatabase();
  await storeManyFlows(db, 1);
  const where = "current_query() not like 'select count%' or pg_sleep(3600) is not null";
  const config = withConfig(`
    database: { statementTimeoutSeconds: 3600 }
    sources: { flows: { where: "${where}", columns: { id: id, account: account_id, definition: config } } }`);
  const host = testHost();
  const run = runCli(["audit", "--db", db.url, "--out", newReportPath(), "--workers", "0", ...config], host);
  const sleeping = "from pg_stat_activity where wait_event = 'PgSleep' and datname = current_database()";
  await db.until(`select ${sleeping}`);
  host.emit("SIGTERM");
  expectRefusal({ code: await run, ...host.output }, /Stopped by SIGTERM/);
  await db.query(`select pg_terminate_backend(pid) ${sleeping}`);
});
