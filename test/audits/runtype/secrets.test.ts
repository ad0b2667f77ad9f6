import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { mask } from "../../../src/core/mask.ts";
import { agentOf, ask, branch, flowOf, inlineFlow, loop, problems, stepOf, withTools } from "../../support/runtype.ts";

// Made-up credentials are built from pieces, so that secret scanners pass over this file.
const OPAQUE = ["made", "Up4T", "ests", "Only7"].join("");
const PASSWORD = ["made", "Up!42"].join("");
const KEY_LINE = ["-----BEGIN RSA PRIVATE", "KEY-----"].join(" ");

const call = (config, rest = {}) => stepOf("api-call", config, rest);
const withHeader = (value, rest = {}) => call({ http: { headers: { "X-Key": value } } }, rest);
const external = (config, rest = {}) => ({ name: "find", toolType: "external", config, ...rest });

describe("HARDCODED_CREDENTIAL", () => {
  const found = (subject) => problems("HARDCODED_CREDENTIAL", subject);
  const detailsIn = (text) => found(flowOf(ask(text))).map(({ details }) => details);

  it.each([
    [`Use sk-${OPAQUE}.`, "token"],
    [`https://crm.test/?key=ghp_${OPAQUE}`, "token"],
    [`Bearer sk_live_${OPAQUE}, then sk_live_${OPAQUE}.`, "token"],
    [`${KEY_LINE}\n${"Ab1+".repeat(10)}`, "private-key"],
    [`"${KEY_LINE}\\n" +\n "${"Abcd".repeat(10)}"`, "private-key"],
    [`${KEY_LINE}\nProc-Type: 4,ENCRYPTED\n\n${"Ab1+".repeat(10)}`, "private-key"],
    [`Basic ${OPAQUE}==`, "scheme"],
    [`postgres://app:${PASSWORD}@db/main`, "url-password"],
    [`redis://:a/${PASSWORD}@cache`, "url-password"],
    [`https://{{secret:USER}}:${PASSWORD}@crm.test`, "url-password"],
    [`https://crm.test/?q={{ topic }}&appid=${OPAQUE}&page=2`, "named", "appid"],
    [`(see https://crm.test/?access_token=${OPAQUE}).`, "named", "access_token"],
    [`url + '&key=${OPAQUE}'`, "named", "key"],
    [`const CLIENT_SECRET = \`${OPAQUE}\``, "named", "CLIENT_SECRET"],
    [`{ dbPasswd: '${PASSWORD}' }`, "named", "dbPasswd"],
    ["https://crm.test/?pa_ssword=ab1-cd2-ef", "named", "pa_ssword"],
    [`{"X-Api-Key":"${OPAQUE}"}`, "named", "X-Api-Key"],
    [`"{\\"token\\": \\"${OPAQUE}\\"}"`, "named", "token"],
  ])("finds one in %s", (text, form, name?) => expect(detailsIn(text)).toEqual([{ form, name }]));

  it.each([
    `task-${OPAQUE}`,
    "sk-abc123def456",
    "sk-learn-pipeline-version-2",
    `sk-${OPAQUE}...`,
    `sk-${OPAQUE}***`,
    `Bearer ${OPAQUE}{{suffix}}`,
    `Bearer Example${OPAQUE}`,
    `Bearer pk_${OPAQUE}`,
    "Basic internationalization",
    `${KEY_LINE}\n${"A".repeat(39)}`,
    "postgres://app:short1@db postgres://app:nodigitshere@db",
    "postgres://app:{{secret:PASS1}}@db",
    "https://crm.test:8443/v1/users?mail=ann@corp.test",
    `key = "${OPAQUE}"`,
    `token == "${OPAQUE}"`,
    `token = ${OPAQUE}`,
    `tokenId = "${OPAQUE}"`,
    `apiKey = "phc_${OPAQUE}"`,
    `publicApiKey = "${OPAQUE}"; anon_token = "${OPAQUE}"; next_token = "${OPAQUE}"`,
    `password = "two words 42"`,
    `token = "${PASSWORD}"`,
  ])("finds none in %s", (text) => expect(detailsIn(text)).toEqual([]));

  it("counts each value in each string", () => {
    const text = `Bearer ${OPAQUE} or Bearer ${OPAQUE}2`;
    expect(found(flowOf(ask(text, { systemPrompt: text })))).toHaveLength(4);
  });

  it("takes the name from a key or a variable, wherever the string is", () => {
    const subject = flowOf(
      branch([call({ auth: { api_key: OPAQUE, key: OPAQUE } })], [], { enabled: false }),
      stepOf("set-variable", { variable_name: "crmToken", value: OPAQUE }),
      stepOf("template", { sampleData: { rows: [{ password: PASSWORD }] } }),
    );
    expect(found(subject).map(({ step, details }) => [step.type, details])).toEqual([
      ["api-call", { form: "named", name: "api_key", disabled: true }],
      ["set-variable", { form: "named", name: "crmToken" }],
      ["template", { form: "named", name: "password" }],
    ]);
  });

  it("reads the config of any Agent, and nothing beside it", () => {
    const externalConfig = { auth: { token: OPAQUE } };
    const managed = agentOf({ systemPrompt: `sk-${OPAQUE}` }, { agentType: "claude_managed", externalConfig });
    expect(found(managed).map(({ at }) => at)).toEqual([["config", "systemPrompt"]]);
    expect(found(agentOf(null, { agentType: "external", externalConfig }))).toEqual([]);
  });

  it("reads data that is nested deeper than the call stack", () => {
    let sampleData: unknown = {};
    for (let depth = 0; depth < 50_000; depth++) sampleData = [sampleData];
    expect(found(flowOf(stepOf("template", { sampleData })))).toEqual([]);
  });

  it("says and hashes the same whatever the value is, even in a step's name", () => {
    const said = (value) => found(flowOf(withHeader(`Bearer ${value}`, { name: `Call with sk-${value}` })));
    expect(said(OPAQUE)).toHaveLength(2);
    expect(said(OPAQUE)).toEqual(said(`${OPAQUE}99`));
  });

  it("finds nothing that masking would leave", () => {
    const chars = (alphabet, minLength) => fc.string({ unit: fc.constantFrom(...alphabet), minLength, maxLength: 30 });
    const opaque = fc.tuple(chars("abZ09", 10), chars("aZ9_+/=~-", 4)).map(([run, rest]) => `q7${run}${rest}`);
    const password = chars("abZ9!#$%&()*,./:;=?@[]^{|}", 6).map((rest) => `q7${rest}`);
    const prefixes =
      "sk- sk_live_ sk_test_ rk_live_ rt_live_ rt_test_ whsec_ ghp_ gho_ ghs_ github_pat_ glpat- xoxb- xoxp- AKIA";
    const names = "apiKey x-secret SECRET_KEY accesskey private.key authtoken Authorization".split(" ");
    const under = (name) => [`${name} = '§'`, `${name}: "§"`, `{"${name}":"§"}`, `https://a.test/?${name}=§&b=c`];
    const opaqueForms = [
      ...prefixes.split(" ").map((prefix) => `${prefix}§`),
      "Bearer §",
      "Basic §",
      ...names.flatMap(under),
    ];
    const planted = fc.oneof(
      fc.tuple(fc.constantFrom(...opaqueForms, "https://a.test/?key=§", "https://a.test/?appid=§"), opaque),
      fc.tuple(fc.constantFrom("x://u:§@host", ...under("dbpasswd").slice(0, 3)), password),
      fc.tuple(
        fc.constant(`${KEY_LINE}\n§`),
        chars("aZ9+/", 20).map((half) => `q7${half}${half}`),
      ),
    );
    const around = fc.constantFrom("", " ", "\n", " token: ", ' "', " {{a}} ", " Password is ", " -u ");
    let foundCount = 0;
    const isMasked = ([form, value], before, after) => {
      const text = before + form.replace("§", () => value) + after;
      if (detailsIn(text).length === 0) return true;
      foundCount++;
      return !mask(text).includes(value.slice(0, 4)) && detailsIn(mask(text)).length === 0;
    };
    fc.assert(fc.property(planted, around, around, isMasked), { seed: 1, numRuns: 2000 });
    expect(foundCount).toBeGreaterThan(1800);
  });
});

describe("references to secrets", () => {
  const references = (code, subject) => problems(code, subject).map(({ details }) => details.reference);
  const invalid = (subject) => references("SECRET_REFERENCE_INVALID", subject);
  const retired = (subject) => references("RUNTIME_FLOW_TRANSIENT_SECRETS_UNSUPPORTED", subject);
  const unresolved = (subject) => references("SECRET_REFERENCE_NOT_RESOLVED", subject);

  it("are invalid for their spelling, never for their case or outer blanks", () => {
    const header =
      "{{secret:MY KEY}} {{ secrets:A }} {{secret: }} {{secret:lower}} {{ secret: KEY }} {{secret:{{key}}}}";
    expect(invalid(flowOf(withHeader(header)))).toEqual(["{{secret:MY KEY}}", "{{ secrets:A }}", "{{secret: }}"]);
  });

  it.each([
    stepOf("fetch-url", { http: { url: "§" } }),
    stepOf("wait-until", { poll: { http: { headers: { a: "§" } } } }),
    stepOf("paginate-api", { url: "§" }),
    ask("", withTools(external({ body: { deep: ["§"] } }))),
    ask("", { tools: { mcp_servers: [{ auth: { token: "§" } }] } }),
    ask("", withTools(inlineFlow(withHeader("§")))),
  ])("resolve in a request: %j", (step) => {
    const holding = (text, rest = {}) => flowOf({ ...JSON.parse(JSON.stringify(step).replace("§", text)), ...rest });
    expect(invalid(holding("{{secrets:A}}"))).toHaveLength(1);
    expect(retired(holding("{{secrets.a}}"))).toHaveLength(1);
    expect(unresolved(holding("{{secret:A}}"))).toEqual([]);
    expect(invalid(holding("{{secrets:A}}", { enabled: false }))).toEqual([]);
    expect(retired(holding("{{secrets.a}}", { enabled: false }))).toEqual([]);
  });

  const ALL = "{{secret:A}} {{secrets:A}} {{secrets.a}} {{secrets.a ?? ''}} {{secrets}}";

  it.each([
    ask(`\`{{secret:SHOWN}}\` ${ALL}`, {}, { enabled: false }),
    stepOf("transform-data", { script: `\`${ALL}\`` }),
    call({}, { when: ALL }),
    loop([], { until: ALL }),
    stepOf("conditional", { branches: [{ condition: ALL, steps: [] }] }),
    stepOf("template", { partials: { footer: ALL } }),
    stepOf("send-email", { subject: ALL, to: ALL }),
    ask("", withTools(external({ auth: { token: ALL }, method: ALL }))),
  ])("do not resolve in %j", (step) => {
    expect(unresolved(flowOf(step))).toEqual(["{{secret:A}}", "{{secrets:A}}", "{{secrets.a}}"]);
    expect([...invalid(flowOf(step)), ...retired(flowOf(step))]).toEqual([]);
  });

  it("are not judged elsewhere, or in an Agent that Runtype does not run", () => {
    const subagent = { name: "helper", toolType: "subagent", config: { agent: { systemPrompt: ALL } } };
    const subject = flowOf(stepOf("crawl", { url: ALL }), ask("", withTools(subagent)));
    expect([...invalid(subject), ...retired(subject), ...unresolved(subject)]).toEqual([]);
    expect(unresolved(agentOf({ systemPrompt: ALL }, { agentType: "claude_managed" }))).toEqual([]);
  });

  it("may read the author's own `secrets`", () => {
    const schema = { type: "object", properties: { secrets: {} } };
    const read = withHeader("{{secrets.a}}");
    const writer = stepOf("set-variable", { variableName: "secrets" });
    expect(retired({ flow: { inputSchema: schema, flowSteps: [read] } })).toEqual([]);
    expect(retired(flowOf(read, branch([writer])))).toEqual([]);
    const tool = external({ url: "{{secrets.a}}" }, { parametersSchema: schema });
    expect(retired(flowOf(ask("", withTools(tool))))).toEqual([]);
    expect(retired(flowOf(read, ask("", withTools(inlineFlow(writer)))))).toHaveLength(1);
  });

  it("get a cure with their own key", () => {
    const [problem] = problems("RUNTIME_FLOW_TRANSIENT_SECRETS_UNSUPPORTED", flowOf(withHeader("{{secrets.crmKey}}")));
    expect(problem.customer).toContain("write {{secret:CRM_KEY}} in its place");
  });
});
