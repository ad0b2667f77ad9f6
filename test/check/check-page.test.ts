import { expect, test } from "vitest";
import { runtypeRules } from "../../audits/runtype/index.ts";
import { checkPage } from "../../src/check/check-page.ts";
import { outcomesOf } from "../../src/check/outcomes.ts";
import type { ContextWant } from "../../src/core/context-lookup.ts";
import { ruleSetOf } from "../support/check.ts";
import { CLEAN_STEP } from "../support/flows.ts";

const textOf = (step: object) => JSON.stringify({ flowSteps: [step] });
const calling = (agentId: string) => ({ name: "Ask", type: "execute-agent", config: { agentId, message: "Hello" } });

function flow(id: string, draft: object, published?: object) {
  const stored = { draft: textOf(draft), published: published && { text: textOf(published) } };
  return { kind: "flow", account: "a", id, name: "", lastRunAt: null, ...stored } as const;
}

async function check(...units: ReturnType<typeof flow>[]) {
  const rounds: string[][] = [];
  const agent = { id: "there", name: "There", agentType: null, config: "{}" };
  const lookUp = async (wants: readonly ContextWant[]) => {
    rounds.push(wants.map(({ id }) => id));
    return { agents: wants.map(({ agentIds }) => (agentIds.includes(agent.id) ? [agent] : [])) };
  };
  const outcomes = (await checkPage(units, ruleSetOf(runtypeRules), lookUp, outcomesOf)).flat();
  return { rounds, codes: outcomes.map(({ id, findings }) => [id, ...findings.map(({ code }) => code)]) };
}

test("a page that names nothing takes one round of context", async () => {
  expect(await check(flow("1", CLEAN_STEP), flow("2", CLEAN_STEP))).toEqual({
    rounds: [["1", "2"]],
    codes: [["1"], ["2"]],
  });
});

test("units that name an Agent, in either version, get it in a second round and keep their places", async () => {
  const page = [
    flow("1", calling("gone")),
    flow("2", CLEAN_STEP),
    flow("3", CLEAN_STEP, calling("there")),
    flow("4", calling("there")),
  ];
  expect(await check(...page)).toEqual({
    rounds: [
      ["1", "2", "3", "4"],
      ["1", "3", "4"],
    ],
    codes: [["1", "AGENT_NOT_FOUND"], ["2"], ["3"], ["4"]],
  });
});
