import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { expect, inject, onTestFinished } from "vitest";
import { startEmbeddedPostgres } from "../../src/store/postgres/embedded.ts";

const serverUrl = inject("serverUrl");

/** Tests of locks, roles and faults need a real server: use `describe.runIf(hasServer)`. */
export const hasServer = serverUrl !== null;

const POLLING = { timeout: 60_000, interval: 10 };
const REFERENCE_SCHEMA = readFileSync(join(import.meta.dirname, "../../deploy/schema.sql"), "utf8");

export function withUrlParts(url: string, parts: Partial<Pick<URL, "username" | "password" | "port" | "pathname">>) {
  return Object.assign(new URL(url), parts).href;
}

export async function connect(url: string) {
  const client = new pg.Client(url);
  // Tests cut connections on purpose.
  client.on("error", () => {});
  await client.connect();
  return client;
}

export async function query(url: string, text: string, values?: unknown[]): Promise<any[]> {
  const client = await connect(url);
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

export class TestDatabase {
  readonly url: string;

  constructor(url: string) {
    this.url = url;
  }

  query(text: string, values?: unknown[]) {
    return query(this.url, text, values);
  }

  /** Returns once the query gives a row. It polls on one connection, since a new one costs more than the wait between. */
  async until(text: string, values?: unknown[]) {
    const client = await connect(this.url);
    try {
      await expect.poll(async () => (await client.query(text, values)).rowCount, POLLING).toBeGreaterThan(0);
    } finally {
      await client.end();
    }
  }

  /** Runs the script of `doctor --print-sql`. Its roles belong to the whole server, so test files take turns. */
  async runGrants(script: string) {
    const turn = serverUrl === null ? undefined : await connect(serverUrl);
    try {
      await turn?.query("select pg_advisory_lock(1)");
      return await this.query(script);
    } finally {
      await turn?.end();
    }
  }

  /** Objects are stored as JSON, and strings exactly as they are. */
  async insert(table: string, ...rows: Record<string, unknown>[]) {
    const client = await connect(this.url);
    for (const row of rows) {
      const values = Object.values(row).map((value) =>
        typeof value === "object" && value !== null ? JSON.stringify(value) : value,
      );
      const slots = values.map((_, index) => `$${index + 1}`);
      await client.query(`insert into ${table} (${Object.keys(row)}) values (${slots})`, values);
    }
    await client.end();
  }

  /** Creates a role with no privileges, and returns its name and URL. */
  async createRole(attributes = "") {
    const name = `role_${randomUUID().slice(0, 8)}`;
    await this.query(`create role ${name} login ${attributes}`);
    return { name, url: withUrlParts(this.url, { username: name }) };
  }
}

/** A database of its own for the running test: on the tests' server if there is one, else on PGlite. */
export async function createDatabase(schema = REFERENCE_SCHEMA, server = serverUrl) {
  let url: string;
  if (server) {
    const name = `test_${randomUUID().slice(0, 8)}`;
    await query(server, `create database ${name}`);
    // Left to the end, hundreds of them would fill gigabytes. A test's own server goes away whole.
    if (server === serverUrl) onTestFinished(async () => void (await query(server, `drop database ${name} (force)`)));
    url = withUrlParts(server, { pathname: `/${name}` });
  } else {
    const embedded = await startEmbeddedPostgres();
    onTestFinished(() => embedded.stop());
    url = embedded.url;
  }
  await query(url, schema);
  return new TestDatabase(url);
}
