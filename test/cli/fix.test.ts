import { execFileSync } from "node:child_process";
import { appendFileSync, chmodSync, linkSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fleetlint, readTree, scratchFolder } from "../support/cli.ts";
import { retrieveStep } from "../support/flows.ts";
import { ablAgent } from "../support/migration.ts";

const CONFIG = `
rules:
  - code: OLD_HOST
    on: step
    when: step.texts.exists(text, text.contains("old.example"))
    message: Old host.
    fix: { effect: New host., edits: [{ replace: config.**, text: old.example, with: api.example }] }
suppressions:
  - { definition: spared, reason: Agreed }
`;
const CODEMODS = ["--codemod", "OLD_HOST", "retrieve-record", "abl-strict-equality"];

const flow = (name, more = {}) => ({
  name: `é😀 ${name}`,
  flowSteps: [retrieveStep(), { type: "fetch-url", config: { http: { url: "https://old.example/a" } } }],
  ...more,
});
const pretty = (value) => JSON.stringify(value, null, 2);
const lines = (...values) => values.map((value) => JSON.stringify(value)).join("\n");
const CLEAN = { name: "Clean", flowSteps: [] };
const ABL = `${ablAgent("Desk")}\nCOMPLETE:\n  - WHEN: status === "done"\n    RESPOND: "Bye"`;

const FILES = {
  "plain.json": `${pretty(flow("a"))}\n`,
  'with space/naïve "ü" 日本.json': `\uFEFF${pretty(flow("b")).replaceAll("\n", "\r\n")}`,
  "classic.json": pretty([flow("twin"), flow("twin")]).replaceAll("\n", "\r"),
  "list.json": JSON.stringify({ flows: [flow("c"), CLEAN, flow("d")], data: [flow("e")] }),
  "product.json": pretty({
    capabilities: [
      { id: "one", flow: flow("f") },
      { id: "two", flow: flow("g") },
    ],
  }),
  "rows.jsonl": `\uFEFF${lines(flow("h"), ...Array(6).fill(CLEAN), flow("i"), ...Array(7).fill(CLEAN))}\r\n\n\uFEFF${lines(flow("j"))}`,
  "rows.json": `${lines(flow("k"), flow("l"))}\n`,
  "bot/desk.agent.abl": `\uFEFF${ABL.replaceAll("\n", "\r\n")}`,
};

const fixed = (text) =>
  text.replaceAll("old.example", "api.example").replaceAll("retrieve-record", "get-record").replaceAll("===", "==");
const ALL_FIXED = Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, fixed(text)]));

function project(files, config = CONFIG) {
  const inner = Object.entries(files).map(([name, text]) => [`work/${name}`, text]);
  const root = scratchFolder({ "config.yaml": config, ...Object.fromEntries(inner) });
  const cwd = join(root, "work");
  const run = (...args) => fleetlint(["fix", ...args, "--config", "../config.yaml", ...CODEMODS], { cwd });
  return { root, cwd, run };
}

describe("fix", () => {
  test("prints a patch that git takes, for every kind of file, from a folder below the repository's root", async () => {
    const { root, cwd, run } = project(FILES);
    execFileSync("git", ["init", "-q", root]);
    const { code, stdout, stderr } = await run(".");
    expect(code, stderr).toBe(0);
    expect(readTree(cwd)).toEqual(FILES);
    execFileSync("git", ["apply"], { cwd, input: stdout, stdio: "pipe" });
    expect(readTree(cwd)).toEqual(ALL_FIXED);
    expect(await run(".")).toMatchObject({ code: 0, stdout: "" });
  });

  test("--write makes the same edits, and keeps modes and links", async () => {
    const { root, cwd, run } = project({ ...FILES, "../elsewhere.json": FILES["plain.json"] });
    chmodSync(join(cwd, "plain.json"), 0o751);
    symlinkSync("../elsewhere.json", join(cwd, "link.json"));
    expect(await run(".", "--write")).toMatchObject({ code: 0, stdout: "" });
    expect(readTree(cwd)).toEqual(ALL_FIXED);
    expect(statSync(join(cwd, "plain.json")).mode & 0o777).toBe(0o751);
    expect(lstatSync(join(cwd, "link.json")).isSymbolicLink()).toBe(true);
    expect(readFileSync(join(root, "elsewhere.json"), "utf8")).toBe(ALL_FIXED["plain.json"]);
  });

  test("says what it leaves and why, and keeps the bytes that it cannot read", async () => {
    const rows = (text) => Buffer.concat([Buffer.from(`${text}\n`), Buffer.from([0xff, 0x0a])]);
    const files = {
      "hard.json": lines(flow("a")),
      "left.json": lines({ flowSteps: [retrieveStep("s1", {})] }),
      "spared.json": lines(flow("b", { id: "spared" })),
      "partly.json": lines({ flowSteps: [{ type: "wait-until" }], steps: [retrieveStep()] }),
      "rows.jsonl": rows(lines(flow("c"))),
    };
    const { root, cwd, run } = project(files);
    linkSync(join(cwd, "hard.json"), join(root, "twin"));
    expect((await run("rows.jsonl")).stderr).toMatch(/rows.jsonl: left unchanged: .*not UTF-8/);
    const { code, stderr } = await run(".", "--write");
    expect(code).toBe(1);
    expect(stderr).toMatch(/^hard.json: left unchanged: .*hard link/m);
    expect(stderr).toMatch(/^left.json: left DEPRECATED_STEP_TYPE at flowSteps\[0\]/m);
    expect(stderr).toMatch(/^partly.json: left OLD_HOST: Read only in part/m);
    expect(stderr).toMatch(/^rows.jsonl: left OLD_HOST: It could not be read/m);
    expect(readTree(cwd)).toEqual({ ...files, "rows.jsonl": expect.any(String) });
    expect(readFileSync(join(cwd, "rows.jsonl"))).toEqual(rows(fixed(lines(flow("c")))));
    expect(await run("spared.json")).toMatchObject({
      code: 0,
      stdout: "",
      stderr: expect.stringMatching(/2 suppressed/),
    });
  });

  test("lists what it leaves in the order of the files", async () => {
    const ask = { name: "Ask", type: "execute-agent", config: { agentId: "helper", message: "Hello" } };
    const { run } = project({
      "a.json": lines({ flowSteps: [retrieveStep("s1", {}), ask] }),
      "b.json": lines({ flowSteps: [retrieveStep("s1", {})] }),
    });
    expect((await run(".")).stderr.match(/^\w+(?=\.json: left)/gm)).toEqual(["a", "b"]);
  });

  test.each([
    ["the user vouches for the account's settings", "", ["--models-enabled"]],
    [
      "the config declares that there are no settings",
      "sources: { ablProjects: {}, ablSources: {}, modelSettings: none }",
      [],
    ],
  ])("replaces a model only once %s", async (_, sources, flags) => {
    const files = {
      "agent.json": pretty({ name: "A", model: "acme-1", systemPrompt: "Help." }),
      "bot/desk.agent.abl": `AGENT: Desk\nGOAL: "Help"\nEXECUTION:\n  model: acme-1 # ours\n`,
    };
    const catalog = pretty({ models: [{ id: "acme-1", deprecated: true, replacedBy: "acme-2" }, { id: "acme-2" }] });
    const args = [".", "--write", "--catalog", "../models.json", "--codemod", "replace-deprecated-model"];
    const unknown = await project({ ...files, "../models.json": catalog }).run(...args);
    expect(unknown).toMatchObject({ code: 1, stderr: expect.stringContaining("pass --models-enabled") });
    const { cwd, run } = project({ ...files, "../models.json": catalog }, CONFIG + sources);
    expect((await run(...args, ...flags)).code).toBe(0);
    expect(pretty(readTree(cwd))).toBe(pretty(files).replaceAll("acme-1", "acme-2"));
  });

  test("runs a plugin's codemod, and leaves a file that changes after it is read", async () => {
    const plugin = `export default { name: "acme",
      rules: [{ code: "NO_OWNER", severity: "warning", consequence: "advice", kinds: ["flow"],
        explanation: { title: "t", what: "w", harm: "h", cure: "c", customer: "c" },
        check({ body }, run) { globalThis.whileFixing(); if (!body.owner) run.report({ at: [], message: "None." }); } }],
      codemods: [{ id: "add-owner", fixes: "NO_OWNER", kinds: ["flow"], summary: "s", leaves: "l",
        propose: () => ({ edits: [{ op: "add", at: ["owner"], value: "us" }], shape: "s", effect: "e", behaviour: "same" }) }] }`;
    const files = { "a.json": pretty(CLEAN), "b.json": pretty(CLEAN), "../acme.mjs": plugin };
    const { cwd, run } = project(files, `${CONFIG}plugins: [./acme.mjs]`);
    globalThis.whileFixing = () => appendFileSync(join(cwd, "a.json"), "\n");
    const { code, stderr } = await run(".", "--write", "--codemod", "add-owner");
    expect(code).toBe(1);
    expect(stderr).toMatch(/a.json: left unchanged: It changed after it was read/);
    expect(readTree(cwd)).toEqual({
      "a.json": expect.not.stringContaining("owner"),
      "b.json": pretty({ ...CLEAN, owner: "us" }),
    });
  });
});
