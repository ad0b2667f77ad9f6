import { describe, expect, test } from "vitest";
import { expectRefusal } from "../support/audit.ts";
import { fleetlint } from "../support/cli.ts";
import { hasServer } from "../support/database.ts";
import { apply, fixableFleet, migratedIds, outcomes, plan, revert } from "../support/migration.ts";

describe.runIf(hasServer)("a publication", () => {
  test.each([
    ["all tables", "create publication feed for all tables"],
    ["the journal's schema", "create schema fleetlint; create publication feed for tables in schema fleetlint"],
  ])("of %s gets the journal only on purpose", async (_what, statement) => {
    const db = await fixableFleet(1);
    await db.query(statement);
    const folder = await plan(db);
    expectRefusal(await apply(db, folder), /publication feed would send it.*doctor --print-sql/);
    expect((await apply(db, folder, "--dry-run")).stderr).toContain("publication feed");
    expect((await fleetlint(["doctor", "--db", db.url])).stdout).toMatch(/cannot write here.*publication feed/);
    const { stdout: script } = await fleetlint(["doctor", "--print-sql"]);
    await expect(db.runGrants(script)).rejects.toThrow("subscribers of {feed}");
    expect(await db.query("select from pg_tables where schemaname = 'fleetlint'")).toEqual([]);
    expect(await migratedIds(db)).toEqual([]);

    await db.runGrants(script.replace("-- set local", "set local"));
    expect([(await apply(db, folder)).code, (await revert(db, folder)).code]).toEqual([0, 0]);
    expect((await fleetlint(["doctor", "--db", db.url])).stdout).toContain("publication feed sends the journal");
  });

  test("of other tables and schemas is no obstacle", async () => {
    const db = await fixableFleet(1);
    await db.query("create publication one for table flows; create publication two for tables in schema public");
    expect((await apply(db, await plan(db))).code).toBe(0);
  });
});

describe("revert", () => {
  async function applied() {
    const db = await fixableFleet(3);
    const folder = await plan(db);
    await apply(db, folder);
    return { db, folder };
  }

  test("is refused when the journal is gone, and when it has been made anew", async () => {
    const { db, folder } = await applied();
    await db.query("drop schema fleetlint cascade");
    expectRefusal(await revert(db, folder), /has no journal/);
    expectRefusal(await revert(db, folder, "--dry-run"), /has no journal/);
    // This run also replaces result.csv with a list that has no applied row.
    await apply(db, folder);
    expectRefusal(await revert(db, folder), /list 3 rows as written, but the journal of .* has none/);
  });

  test("restores what the journal still has, and exits 1 for the rest", async () => {
    const { db, folder } = await applied();
    await db.query("delete from fleetlint.journal where row_id = 'f2'");
    expect(await revert(db, folder)).toMatchObject({ code: 1, stderr: expect.stringContaining("has only 2") });
    expect(await migratedIds(db)).toEqual(["f2"]);
  });

  test("has nothing to do for a plan that was never applied, or is reverted already", async () => {
    const { db, folder } = await applied();
    const other = await plan(db, "--codemod", "quote-condition-placeholders");
    const codes = [await revert(db, other), await revert(db, folder), await revert(db, folder)].map(({ code }) => code);
    expect([codes, outcomes(other).f1]).toEqual([[0, 0, 0], "pending"]);
  });
});
