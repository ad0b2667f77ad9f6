import { reportersFor } from "../../reports/index.ts";
import { checkPage } from "../check/check-page.ts";
import { modelsNamedIn } from "../check/named-models.ts";
import { outcomesOf } from "../check/outcomes.ts";
import { findingTest } from "../conditions/finding-condition.ts";
import { type ContextLookup, STORED_SOURCES } from "../core/context-lookup.ts";
import type { Unit } from "../core/definition.ts";
import { withCodes } from "../core/entry.ts";
import { type AuditedPage, auditedPage } from "../ledger/audited-page.ts";
import { batchRenderer, type RenderedBatch } from "../ledger/batch-renderer.ts";
import type { Batch } from "../ledger/batches.ts";
import { ContextDigests, reuseRecordOf } from "../ledger/reuse-record.ts";
import { digestsOf } from "../ledger/unit-digests.ts";
import { type FindInput, findTask, type SearchedPage } from "./find/find-task.ts";
import { type PlanInput, type PlannedPage, planTask } from "./plan-task.ts";
import { buildRuleSet, type RuleSetup } from "./rule-set.ts";

interface AuditInput {
  readonly units: readonly Unit[];
  readonly codes: readonly string[];
  /** Whether to record what each verdict rests on. */
  readonly isReusable?: boolean;
}

/** The work that is done on worker threads. */
export type CliTasks = {
  audit(input: AuditInput, lookUp: ContextLookup): Promise<AuditedPage>;
  find(input: FindInput, lookUp: ContextLookup): Promise<SearchedPage>;
  plan(input: PlanInput, lookUp: ContextLookup): Promise<PlannedPage>;
  report(input: { batch: Batch; jobFile: string }): RenderedBatch;
};

export async function createTasks(setup: RuleSetup): Promise<CliTasks> {
  const ruleSet = await buildRuleSet(setup);
  const renderers = new Map<string, (batch: Batch) => RenderedBatch>();

  return {
    async audit({ units, codes, isReusable }, lookUp) {
      const reported = new Set(codes);
      const digests = new ContextDigests();
      const results = await checkPage(units, ruleSet, lookUp, (checked) => {
        const { whole: digest, byId } = digestsOf(checked.unit);
        const outcomes = outcomesOf(checked).map((outcome) =>
          withCodes({ ...outcome, digest: byId.get(outcome.id) }, reported),
        );
        const models = modelsNamedIn(checked.rules.language, checked.reading, checked.draft.context);
        if (!isReusable) return { outcomes, models };
        const { trace, today } = checked.draft.context;
        const context = digests.of(checked.contextRows(STORED_SOURCES), 0);
        const checking = { outcomes, references: checked.want, digest, context, trace, models, today };
        return { outcomes, models, record: reuseRecordOf(checked.unit, checking) };
      });
      return auditedPage(
        units,
        results.flatMap(({ outcomes }) => outcomes),
        results.flatMap(({ models }) => models),
        results.flatMap(({ record }) => record ?? []),
      );
    },

    find: findTask,

    plan: (input, lookUp) => planTask(input, ruleSet, lookUp),

    report({ batch, jobFile }) {
      const render = renderers.get(jobFile) ?? batchRenderer(jobFile, reportersFor, findingTest);
      renderers.set(jobFile, render);
      return render(batch);
    },
  };
}
