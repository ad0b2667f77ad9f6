import { onTestFinished } from "vitest";
import { withConfig } from "./audit.ts";
import { start } from "./cli.ts";
import { connect, TestDatabase } from "./database.ts";

const GATE = 42;

/** Postgres calls a volatile function even for a column that a count does not need. */
export const NOT_COUNTING = "current_query() not like 'select count%'";

// Reading the name of a flow in the later half of the keys waits for a lock that the test holds.
const NAME = `case when id > '8' and ${NOT_COUNTING} then pg_advisory_xact_lock_shared(${GATE})::text || name else name end`;
const SOURCES = `
sources:
  flows:
    columns: { id: id, account: account_id, definition: config, name: "${NAME}" }
  modelSettings: {}
`;

/** Starts an audit of `storeManyFlows`, and returns once it is stuck halfway, in the middle of a page. */
export async function holdAudit(db: { url: string }, out: string, { config = "", env = {} } = {}) {
  const gate = await connect(db.url);
  await gate.query(`select pg_advisory_lock(${GATE})`);
  const run = start(["audit", "--db", db.url, "--out", out, "--workers", "1", ...withConfig(SOURCES + config)], {
    env,
  });
  onTestFinished(() => {
    run.child.kill("SIGKILL");
    return gate.end();
  });
  const waiting = "select from pg_stat_activity where wait_event = 'advisory' and datname = current_database()";
  await new TestDatabase(db.url).until(waiting);
  return { ...run, out, release: () => gate.end().then(() => run.done) };
}
