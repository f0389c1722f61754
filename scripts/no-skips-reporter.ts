import type { Reporter, TestModule } from "vitest/node";

/** Fails a run in which any test did not run, whether it was skipped, left to do or not focused. */
export default class NoSkipsReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    for (const { children, relativeModuleId } of modules) {
      const suites = [...children.allSuites()].filter((suite) => suite.state() === "skipped");
      for (const { fullName } of [...suites, ...children.allTests("skipped")]) {
        console.error(`Did not run: ${relativeModuleId} > ${fullName}`);
        process.exitCode = 1;
      }
    }
  }
}
