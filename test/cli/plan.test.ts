import { existsSync, mkdirSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { parsePatch } from "diff";
import { patch } from "jsondiffpatch";
import { describe, expect, onTestFinished, test } from "vitest";
import { expectRefusal, withConfig } from "../support/audit.ts";
import { ageLock, readCsv, readJson, readTree, scratchFolder, start } from "../support/cli.ts";
import { connect, createDatabase, hasServer } from "../support/database.ts";
import { CLEAN_STEP, flowRow, retrieveStep } from "../support/flows.ts";
import { NOT_COUNTING } from "../support/held-audit.ts";
import { apply, digestIn, fixableFleet, hasJournal, plan, revert, textsIn, tryPlan } from "../support/migration.ts";

const PLAN_FILES = [
  "accounts.csv",
  "changes.diff",
  "deltas.jsonl",
  "edits.jsonl",
  "left.csv",
  "plan.json",
  "republish.csv",
  "review.html",
];

describe("plan", () => {
  test("writes spans, hashes and the files for people, and changes nothing", async () => {
    const db = await createDatabase();
    await db.insert(
      "flows",
      flowRow("fixed", "org_1", CLEAN_STEP, retrieveStep()),
      flowRow("clean", "org_1", CLEAN_STEP),
      flowRow("left", "org_2", retrieveStep("s1", {})),
      { ...flowRow("unreadable", "org_2"), config: "7" },
    );
    const before = await textsIn(db);
    const { out, code, stdout } = await tryPlan(db);
    expect(code).toBe(0);
    expect(stdout).toContain("Checked 4 definitions, and planned 1 edit to 1 definition in 1 account.");
    expect(stdout).toContain(`Digest: ${digestIn(out)}`);
    const files = readTree(out);
    expect(Object.keys(files)).toEqual(PLAN_FILES);
    const start = before.fixed!.indexOf("retrieve-record");
    const hash = expect.stringMatching(/^[0-9a-f]{64}$/);
    expect(JSON.parse(files["edits.jsonl"]!).rows).toEqual([
      {
        id: "fixed",
        before: hash,
        change: {
          after: hash,
          passes: [[{ start, end: start + 15, text: "get-record" }]],
          fixes: [{ code: "DEPRECATED_STEP_TYPE", fingerprint: expect.any(String) }],
        },
      },
    ]);
    expect(parsePatch(files["changes.diff"]!)).toMatchObject([
      {
        newFileName: "b/org_1/flow/fixed",
        hunks: [{ lines: ["-flowSteps[1].type: retrieve-record", "+flowSteps[1].type: get-record"] }],
      },
    ]);
    const { delta } = JSON.parse(files["deltas.jsonl"]!);
    expect(patch({ "flowSteps[1].type": "retrieve-record" }, delta)).toEqual({ "flowSteps[1].type": "get-record" });
    expect(readCsv(out, "left.csv")).toMatchObject([
      { id: "left", path: "flowSteps[0].type", reason: expect.stringContaining("no lookup key") },
      { id: "unreadable", reason: expect.stringContaining("could not be read") },
    ]);
    expect(await textsIn(db)).toEqual(before);
    expect(await hasJournal(db)).toBe(false);
  });

  test("lists drafts to republish, and never rewrites a published version", async () => {
    const db = await createDatabase();
    const versions = { same: [retrieveStep()], ahead: [retrieveStep()], good: [CLEAN_STEP], only: [retrieveStep()] };
    const drafts = { ...versions, ahead: [retrieveStep(), CLEAN_STEP], good: [retrieveStep()], only: [CLEAN_STEP] };
    for (const id of ["same", "ahead", "good", "only"] as const) {
      await db.insert("flows", { ...flowRow(id, "org_1", ...drafts[id]), published_version_id: id });
      await db.insert("flow_versions", { id, flow_id: id, version_number: 1, config: { flowSteps: versions[id] } });
    }
    const published = await textsIn(db, "flow_versions");
    const folder = await plan(db);
    expect(readCsv(folder, "republish.csv")).toMatchObject([
      { id: "ahead", codes: "DEPRECATED_STEP_TYPE", draftHasOtherChanges: "true" },
      { id: "only", draftHasOtherChanges: "true" },
      { id: "same", draftHasOtherChanges: "false" },
    ]);
    expect(readCsv(folder, "left.csv")).toMatchObject([{ id: "only", foundIn: "published" }]);
    expect((await apply(db, folder)).stdout).toContain("Applied 3 rows.");
    expect(await textsIn(db, "flow_versions")).toEqual(published);
  });

  test("gives the same files whatever the number of workers and the order of the codemods", async () => {
    const db = await fixableFleet(150);
    const codemods = ["retrieve-record", "quote-condition-placeholders"];
    const timeless = (folder: string) => ({ ...readTree(folder), "plan.json": "", "review.html": "" });
    const one = await plan(db, "--codemod", ...codemods);
    const other = await plan(db, "--codemod", codemods[1]!, "--codemod", codemods[0]!, "--workers", "2");
    expect(timeless(other)).toEqual(timeless(one));
    expect(readJson(other, "plan.json")).toMatchObject({ codemods, rows: 150 });
  });

  test("makes an empty plan, which applies and reverts without a journal", async () => {
    const db = await fixableFleet(2);
    const folder = await plan(db, "--codemod", "embedding-envelope");
    expect(Object.keys(readTree(folder))).toEqual(PLAN_FILES);
    expect([(await apply(db, folder)).code, (await revert(db, folder)).code]).toEqual([0, 0]);
    expect(await hasJournal(db)).toBe(false);
  });

  test("follows the account filters, and leaves what the config suppresses", async () => {
    const db = await fixableFleet(6);
    const config = withConfig("suppressions: [{ definition: f4, code: DEPRECATED_STEP_TYPE, reason: agreed }]");
    const folder = await plan(db, "--account", "org_1", ...config);
    expect(readJson(folder, "edits.jsonl").id).toBe("f1");
    expect(readCsv(folder, "left.csv")).toMatchObject([{ id: "f4", reason: expect.stringContaining("suppresses") }]);
  });

  test("refuses a wrong codemod, and a folder that holds a plan or anything else", async () => {
    const db = await fixableFleet(1);
    expectRefusal(await tryPlan(db, "--codemod", "retrieve"), /Unknown codemod retrieve\. Choose from retrieve-record/);
    expectRefusal(await tryPlan(db, "--skip", "DEPRECATED_STEP_TYPE"), /leave out the code/);
    const folder = await plan(db);
    const files = readTree(folder);
    expectRefusal(await tryPlan(db, "--out", folder), /already holds a plan/);
    expect(readTree(folder)).toEqual(files);
    const other = scratchFolder({ "left.csv": "mine" });
    expectRefusal(await tryPlan(db, "--out", other), /already holds left.csv/);
    expect(readTree(other)).toEqual({ "left.csv": "mine" });
  });

  test("clears what a run left that was killed while moving its files into place", async () => {
    const db = await fixableFleet(1);
    const folder = await plan(db);
    mkdirSync(join(folder, ".fleetlint-work"));
    renameSync(join(folder, "plan.json"), join(folder, ".fleetlint-work/plan.json"));
    expectRefusal(await apply(db, folder), /holds no plan/);
    expect(readdirSync(await plan(db, "--out", folder)).sort()).toEqual(PLAN_FILES);
  });

  test.runIf(hasServer).each(["SIGTERM", "SIGKILL"] as const)("leaves no half plan after %s", async (signal) => {
    const db = await fixableFleet(99);
    const gate = await connect(db.url);
    onTestFinished(() => gate.end());
    await gate.query("select pg_advisory_lock(1)");
    const name = `case when id > 'f70' and ${NOT_COUNTING} then pg_advisory_xact_lock_shared(1)::text end`;
    const config = withConfig(
      `sources: { flows: { columns: { id: id, account: account_id, definition: config, name: "${name}" } } }`,
    );
    const out = join(scratchFolder(), "plan");
    const run = start([
      "plan",
      "--db",
      db.url,
      "--codemod",
      "retrieve-record",
      "--out",
      out,
      "--workers",
      "0",
      ...config,
    ]);
    const waiting = "select from pg_stat_activity where wait_event = 'advisory' and datname = current_database()";
    await db.until(waiting);
    run.child.kill(signal);
    await run.done;
    if (signal === "SIGKILL") ageLock(out);
    expect(existsSync(out) ? readdirSync(out).filter((file) => !file.startsWith(".")) : []).toEqual([]);
    expect(readJson(await plan(db, "--out", out), "plan.json").rows).toBe(99);
  });
});
