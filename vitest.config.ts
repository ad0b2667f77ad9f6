import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** These take longest, so a run would wait for one that started late. */
const LONGEST = /\/(reuse-property|servers|report-folder|faults|standby|published|reuse|demo)\.test\.ts$/;

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (LONGEST.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((one, other) => rank(one) - rank(other));
  }
}

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/global-setup.ts",
    // The built CLI is loaded as Node loads it, with no transform.
    server: { deps: { external: [/\/dist\//] } },
    reporters: ["default", "./test/support/skip-reporter.ts"],
    // Loading the product again for each file would take longer than most files' tests.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    unstubGlobals: true,
    setupFiles: "test/support/each-file.ts",
    // Many tests wait on a lock or a server, so one worker more than cores. Each needs connections of its own.
    maxWorkers: Math.min(availableParallelism() + 1, 4),
    sequence: { sequencer: LongestFirst },
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
